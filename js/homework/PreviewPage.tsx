/** For the teacher: each item's variants, one at a time, with keys and solutions. */

import { useRef, useState } from "preact/hooks";
import type { Model } from "../host/model";
import { useRequest } from "../host/request";
import { formatNumber } from "../math/format";
import { FoldedSteps } from "../steps";
import type { Question } from "../types/quiz/question";
import type { Preview, PreviewedItem, PreviewedVariant } from "../types/widgets/homework/payload";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Tex";
import { Card, pointsInWords } from "./Card";

type PreviewModel = Model<{ _preview: Preview }>;

export function PreviewPage({ model }: { model: PreviewModel }) {
  const { title, items } = model.get("_preview");
  const total = items.reduce((sum, { points }) => sum + points, 0);
  return (
    <div class="ab-homework">
      <h1>
        <Prose text={title} />
      </h1>
      <p class="ab-muted">{pointsInWords(total)} in all. This preview shows the keys.</p>
      {items.map((item, n) => (
        <Item key={n} model={model} item={item} number={n + 1} />
      ))}
    </div>
  );
}

interface ItemProps {
  model: PreviewModel;
  item: PreviewedItem;
  number: number;
}

function Item({ model, item, number }: ItemProps) {
  const [{ index, values, shown, key }, setVariant] = useState(item.first);
  const kernel = useRequest<PreviewedVariant, { _preview: Preview }>(model, "previewed");
  // Clicks may come faster than replies.
  const wanted = useRef(0);
  const step = async (by: number) => {
    wanted.current = (wanted.current + by + item.count) % item.count;
    const found = await kernel.run({ item: number - 1, index: wanted.current });
    if (found) setVariant(found);
  };
  const stepper = (by: number, label: string, sign: string) => (
    <button type="button" class="ab-button" aria-label={label} onClick={() => step(by)}>
      {sign}
    </button>
  );
  const drawn = Object.entries(values).map(([name, x]) => `${name} = ${formatNumber(x, 6)}`);
  const controls =
    item.count > 1 ? (
      <>
        <span class="ab-muted">{drawn.join(", ")}</span>
        <span class="ab-homework-stepper">
          {stepper(-1, "Previous variant", "‹")}
          <span role="status">
            {index + 1} of {item.count}
          </span>
          {stepper(1, "Next variant", "›")}
        </span>
      </>
    ) : (
      <span class="ab-muted">The same for everyone</span>
    );
  const question = shown.question as Question;
  const right = typeof question.answer === "number" ? question.answer : null;
  return (
    <Card {...{ number, shown, controls }} points={item.points} picking={{ chosen: null, right }}>
      <Notice level="error">{kernel.error}</Notice>
      <div class="ab-quiz-outcome">
        <p>
          <strong>Key</strong> <Prose text={key} />{" "}
          {!question.checked && <span class="ab-badge">your own, unchecked</span>}
        </p>
        {question.explanation && (
          <p>
            <Prose text={question.explanation} />
          </p>
        )}
        {question.solution && <FoldedSteps solution={question.solution} />}
      </div>
      {item.dropped.map(({ cause, count, example }) => (
        <p key={cause} class="ab-muted">
          Dropped as {cause === "repeat" ? "repeats" : cause}: {count}. <Prose text={example} />
        </p>
      ))}
    </Card>
  );
}
