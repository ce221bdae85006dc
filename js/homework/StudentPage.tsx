/** The file that a class opens: an id, that student's questions, and Hand in. */

import { useMemo, useState } from "preact/hooks";
import { Erase } from "../handin/Erase";
import { HandIn } from "../handin/HandIn";
import { IdBox } from "../handin/IdBox";
import { keep, NOT_KEPT, recall } from "../handin/storage";
import { rosterMark, studentKey, variantIndex } from "../handin/students";
import type { Model } from "../host/model";
import { unpack } from "../host/unpack";
import { readAnswer } from "../quiz/answers";
import type { Shown, StudentPayload } from "../types/widgets/homework/payload";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Tex";
import { markedOf, Practised, Sealed } from "./Answering";
import { type Entry, useWork } from "./work";

const storageName = ({ fingerprint, practice }: StudentPayload) =>
  `algebench-${practice ? "practice" : "homework"}:${fingerprint}`;

export function StudentPage({ model }: { model: Model<{ _homework: string }> }) {
  const homework = useMemo(() => unpack<StudentPayload>(model.get("_homework")), [model]);
  const [student, setStudent] = useState(() => recall<string>(storageName(homework)));
  const become = (id: string | null) => {
    keep(storageName(homework), id);
    setStudent(id);
  };
  return (
    <div class="ab-homework">
      <h1>
        <Prose text={homework.title} />{" "}
        {homework.practice && <span class="ab-badge">practice</span>}
      </h1>
      {student === null ? (
        <Start homework={homework} onStart={become} />
      ) : (
        <Worksheet {...{ homework, student }} onLeave={() => become(null)} />
      )}
    </div>
  );
}

function Start({ homework, onStart }: { homework: StudentPayload; onStart(id: string): void }) {
  const [id, setId] = useState("");
  const [stranger, setStranger] = useState<string | null>(null);
  const { roster, seed } = homework;
  // Not a form: a platform's sandboxed frame may refuse to submit one.
  const submit = () => {
    if (!studentKey(id)) return;
    const isListed = !roster.length || roster.includes(rosterMark(seed, id));
    // A student who joined after the list was made can still start.
    if (isListed || stranger === id) onStart(id.trim());
    else setStranger(id);
  };
  return (
    <div class="ab-homework-start">
      <IdBox value={id} onInput={setId} onEnter={submit} />
      <p class="ab-muted">
        Type it as your teacher has it: it decides your questions. Capitals and spaces do not
        matter.
      </p>
      <Notice level="warning">
        {stranger === id && "That is not on the class list. Check it for a typing slip."}
      </Notice>
      <button
        type="button"
        class="ab-button ab-primary"
        disabled={!studentKey(id)}
        onClick={submit}
      >
        {stranger === id ? "Start anyway" : "Start"}
      </button>
    </div>
  );
}

interface WorksheetProps {
  homework: StudentPayload;
  student: string;
  onLeave(): void;
}

function Worksheet({ homework, student, onLeave }: WorksheetProps) {
  const { title, seed, fingerprint, items, practice } = homework;
  const work = useWork(storageName(homework), student, items.length);
  const rows = items.map((item, n) => {
    const [entry, count] = [work.entries[n] as Entry, item.variants.length];
    const index = (variantIndex(seed, student, n, count) + (entry.turn ?? 0)) % count;
    const onEnter = (entry: Entry) => work.enter(n, entry);
    return { number: n + 1, item, entry, onEnter, shown: item.variants[index] as Shown };
  });
  const answers = work.entries.map(({ text }) => text.trim());
  return (
    <>
      <p class="ab-quiz-bar">
        <span class="ab-homework-student">
          For <strong>{student}</strong>
        </span>
        <button type="button" class="ab-button" onClick={onLeave}>
          Not you?
        </button>
      </p>
      <Notice level="warning">{!work.isKept && NOT_KEPT}</Notice>
      {rows.map((row) =>
        row.shown.question ? (
          <Practised key={row.number} {...row} question={row.shown.question} />
        ) : (
          <Sealed key={row.number} {...row} />
        ),
      )}
      <footer class="ab-homework-item">
        <p>{practice ? score(rows) : readiness(rows)}</p>
        {!practice && (
          <HandIn format="algebench-hand-in" content={{ title, fingerprint, student, answers }} />
        )}
        {work.isKept && (
          <Erase
            onErase={() => {
              work.erase();
              onLeave();
            }}
          />
        )}
      </footer>
    </>
  );
}

type Row = { number: number; entry: Entry; shown: Shown };

function score(rows: readonly Row[]): string {
  const verdicts = rows.map(({ shown, entry }) => markedOf(shown.question, entry)?.verdict);
  return `Right so far: ${verdicts.filter((each) => each === "correct").length} of ${rows.length}.`;
}

function readiness(rows: readonly Row[]): string {
  const listed = (label: string, among: readonly Row[]) =>
    among.length ? [`${label}: ${among.map(({ number }) => number).join(", ")}.`] : [];
  const blank = rows.filter(({ entry }) => !entry.text.trim());
  const unread = rows.filter(
    ({ entry: { text }, shown: { box } }) =>
      box && text.trim() && "problem" in readAnswer(text, box),
  );
  const faults = [
    ...listed("Not answered", blank),
    ...listed("Cannot be read, so would earn nothing", unread),
  ];
  return faults.join(" ") || "Every question has an answer.";
}
