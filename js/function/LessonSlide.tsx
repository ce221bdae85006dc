import { Reveal, Slide } from "../present";
import { QuizPanel } from "../quiz";
import { Prose } from "../ui/Tex";
import { Chart } from "./chart/Chart";
import { Legend } from "./controls/Legend";
import { Sliders } from "./controls/Sliders";
import { Findings } from "./curves/Findings";
import { Formulas } from "./curves/Formulas";
import { Outcome, Story } from "./Heading";
import { usePage, useTelling } from "./page";
import { FitPanel } from "./physics/FitPanel";
import { ProblemSteps } from "./problem/ProblemSteps";
import { ToolsPanel } from "./tools/ToolsPanel";

/** The lesson for a projector. `failure` is as for the features. */
export function LessonSlide({ failure }: { failure: string | null }) {
  const { model, content, figure } = usePage();
  const { telling, stale } = useTelling();
  return (
    <Slide
      formula={<Formulas />}
      figure={
        <>
          <Outcome />
          {figure && <Chart figure={figure} />}
          {figure && <Legend figure={figure} />}
          <Sliders key={content.edition} />
        </>
      }
    >
      <ProblemSteps model={model} />
      <FitPanel key={content.edition} />
      <ToolsPanel />
      {!content.problem && (
        <>
          <Reveal>
            <h3 class="ab-title" data-stale={stale && content.lesson.title_source === "rules"}>
              <Prose text={telling.title} />
            </h3>
            <Story />
          </Reveal>
          <Findings failure={failure} />
        </>
      )}
      {Boolean(model.get("_quiz")?.questions.length) && (
        <Reveal>
          <QuizPanel model={model} />
        </Reveal>
      )}
    </Slide>
  );
}
