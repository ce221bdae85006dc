import { Fragment } from "preact";
import { useTrait } from "../../host/model";
import { Tex } from "../../ui/Tex";
import { usePage } from "../page";
import { ConstantOffers, FixedConstants } from "../physics/Constants";
import "./controls.css";
import { Slider } from "./Slider";

export function Sliders() {
  const { content, view, variable, model, physics } = usePage();
  const [fit] = useTrait(model, "_fit");
  const { lesson } = content;
  const start = view?.values ?? lesson.values;
  const parameters = lesson.variables.filter(({ name }) => name !== variable && name in start);
  if (parameters.length === 0) return null;
  const chosen = parameters.filter((parameter) => parameter.chosen);
  return (
    <div class="ab-sliders">
      {parameters
        .filter(({ name }) => !physics.fixed.includes(name))
        .map((parameter) => (
          <Slider
            key={parameter.name}
            parameter={parameter}
            unit={physics.units[parameter.name]}
            fitted={fit?.values[parameter.name]}
            given={physics.tracks[parameter.name]}
            start={start[parameter.name] ?? model.get("values")[parameter.name] ?? 1}
          />
        ))}
      <FixedConstants />
      {chosen.length > 0 && (
        <p class="ab-footnote">
          {chosen.length > 1 ? "Starting values for " : "A starting value for "}
          {chosen.map(({ name, latex }, index) => (
            <Fragment key={name}>
              {index === 0 ? "" : index < chosen.length - 1 ? ", " : " and "}
              <Tex latex={latex} />
            </Fragment>
          ))}
          {chosen.length > 1 ? " were" : " was"} chosen to show the shape.
        </p>
      )}
      <ConstantOffers />
    </div>
  );
}
