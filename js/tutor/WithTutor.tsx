/** Puts the model's status above a page, and the chat pane below it. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { setTrait } from "../host/model";
import { request } from "../host/request";
import { ChatPane, CLOSED, type Composer } from "./ChatPane";
import { ModelStatusLine } from "./ModelStatusLine";
import { type Ask, FREE, type Tutor, TutorContext, type TutorModel } from "./model";
import "./tutor.css";

interface Props {
  model: TutorModel;
  /** Predict mode is hiding the lesson. */
  curtain: boolean;
  children: ComponentChildren;
}

export function WithTutor({ model, curtain, children }: Props) {
  const [composer, setComposer] = useState(CLOSED);
  const change = (part: Partial<Composer>) => setComposer((now) => ({ ...now, ...part }));

  const tutor = useMemo<Tutor>(() => {
    let onPage = "";
    const send = async ({ message, topic }: Ask) => {
      // What the learner types next is still about the question, and must not spoil it.
      const next = topic.kind === "question" ? topic : FREE;
      change({ topic: next, sending: message, error: null, call: { to: "show" } });
      try {
        const args = { message, topic, on_page: onPage, ...tutor.readChart?.() };
        await request(model, "ask_tutor", args, { onWait: (error) => change({ error }) });
        change({ sending: null, call: { to: "show" } });
      } catch (failure) {
        const error = (failure as Error).message;
        setComposer((now) => ({ ...now, text: now.text || message, topic, sending: null, error }));
      }
    };
    const edit = ({ message, topic }: Ask) =>
      change({ text: message, topic, call: { to: "type" } });
    const follow = (name: string) => {
      onPage = name;
      setComposer((now) =>
        now.topic.kind === "question" ? { ...now, topic: { ...now.topic, name } } : now,
      );
    };
    return { ask: (ask, toEdit) => (toEdit ? edit(ask) : send(ask)), follow };
  }, [model]);

  if (model.exported) return <>{children}</>;
  const touch = () => {
    const { working } = model.get("_model_status");
    if (working === "proposal" && !model.get("_touched")) setTrait(model, "_touched", true);
  };
  return (
    <TutorContext.Provider value={tutor}>
      <ModelStatusLine model={model} curtain={curtain} />
      <div onPointerDownCapture={touch} onKeyDownCapture={touch}>
        {children}
      </div>
      <ChatPane {...{ model, curtain, composer, change }} onSend={(ask) => tutor.ask(ask, false)} />
    </TutorContext.Provider>
  );
}
