import type { Drawable } from "../../types/formula/tree";
import { Prose, Tex } from "../../ui/Tex";
import { usePage } from "../page";

/** Each curve and guide as it is typeset, beside the program that draws it. */
export function Programs() {
  const { series, view } = usePage();
  if (!view) return null;
  const formulas = [
    view.curve,
    view.first_derivative,
    view.second_derivative,
    ...view.companions.map(({ curve }) => curve),
  ];
  const listed = [
    ...series.map(({ label, text }) => ({
      label,
      drawable: formulas.find((each) => each?.text === text),
    })),
    ...view.annotations.flatMap(({ at, to, label, group }) =>
      [at, to].map((drawable) => ({ label: label || group, drawable })),
    ),
  ].filter((each): each is { label: string; drawable: Drawable } => Boolean(each.drawable));
  return (
    <dl class="ab-programs">
      {listed.map(({ label, drawable }, index) => (
        <div key={index}>
          <dt>
            <Prose text={label} />
          </dt>
          <dd>
            <Tex latex={`\\displaystyle ${drawable.latex}`} />
            <code>{drawable.latex}</code>
          </dd>
          <dd>
            <code>{JSON.stringify(drawable.program).replaceAll(",", ", ")}</code>
          </dd>
        </div>
      ))}
    </dl>
  );
}
