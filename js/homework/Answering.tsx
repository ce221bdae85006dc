/** A question for a student to answer: to hand in, or in practice, where it is marked at once. */

import { AnswerInput } from "../quiz/AnswerInput";
import { choiceStates } from "../quiz/Choices";
import { attemptOf, type Marked, markChoice } from "../quiz/marking";
import { Outcome } from "../quiz/Outcome";
import { TypedAnswer } from "../quiz/TypedAnswer";
import { markTyped } from "../quiz/typedMarking";
import type { Question } from "../types/quiz/question";
import type { Shown, ShownItem } from "../types/widgets/homework/payload";
import { Card } from "./Card";
import { type Entry, optionOf, textOfOption } from "./work";

interface Props {
  number: number;
  item: ShownItem;
  shown: Shown;
  entry: Entry;
  onEnter(entry: Entry): void;
}

export function Sealed({ number, item, shown, entry, onEnter }: Props) {
  const chosen = optionOf(entry);
  const onChoose = (option: number) => onEnter({ text: textOfOption(option) });
  return (
    <Card {...{ number, shown }} points={item.points} picking={{ chosen, onChoose }}>
      {shown.box && (
        <div class="ab-quiz-typed">
          <AnswerInput box={shown.box} text={entry.text} onInput={(text) => onEnter({ text })} />
        </div>
      )}
    </Card>
  );
}

export function markedOf(question: Question | null, entry: Entry): Marked | null {
  if (!question || !entry.checked) return null;
  if (!question.box) return markChoice(question, optionOf(entry) ?? 0);
  const { verdict, feedback } = markTyped(question, entry.text);
  return verdict === "unreadable" ? null : { verdict, feedback, choice: entry.text };
}

export function Practised(props: Props & { question: Question }) {
  const { number, item, shown, question, entry, onEnter } = props;
  const turn = entry.turn ?? 0;
  const marked = markedOf(question, entry);
  const attempt = marked ? attemptOf(question, marked, false) : undefined;
  const check = (text: string) => onEnter({ text, turn, checked: true });
  const picking = {
    ...choiceStates(question, attempt, Boolean(attempt)),
    onChoose: (option: number) => check(textOfOption(option)),
  };
  return (
    <Card {...{ number, shown, picking }} points={item.points}>
      {question.box && !attempt && (
        <TypedAnswer
          key={turn}
          question={question}
          box={question.box}
          onMarked={({ choice }) => check(choice)}
        />
      )}
      <div role="status">{attempt && <Outcome question={question} attempt={attempt} />}</div>
      {attempt && (
        <div class="ab-quiz-actions">
          <button
            type="button"
            class="ab-button"
            onClick={() => onEnter({ text: "", turn: turn + 1 })}
          >
            {item.variants.length > 1 ? "Try other numbers" : "Try again"}
          </button>
        </div>
      )}
    </Card>
  );
}
