/** The conversation with the tutor, and the box to type in. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { useTrait } from "../host/model";
import { request } from "../host/request";
import type { Topic } from "../types/llm/tutor/turn";
import { Notice } from "../ui/Notice";
import { ExchangeView, Message } from "./ExchangeView";
import { type Ask, FREE, type TutorModel } from "./model";

export interface Composer {
  text: string;
  topic: Topic;
  /** A message that the kernel has not yet taken. */
  sending: string | null;
  error: string | null;
  /** A new object each time that the pane should come into view. */
  call: { to: "show" | "type" } | null;
}

export const CLOSED: Composer = { text: "", topic: FREE, sending: null, error: null, call: null };

const TOPICS = {
  story: "the story",
  view: "this view",
  slider: "the slider",
  feature: "the feature",
  crossings: "the crossings",
  pin: "the pin",
  question: "the question",
};

interface Props {
  model: TutorModel;
  curtain: boolean;
  composer: Composer;
  change(part: Partial<Composer>): void;
  onSend(ask: Ask): void;
}

export function ChatPane({ model, curtain, composer, change, onSend }: Props) {
  const [{ name }] = useTrait(model, "_model_status");
  const [conversation] = useTrait(model, "_conversation");
  const [draft] = useTrait(model, "_draft");
  const exchanges = conversation.filter(({ guarded }) => guarded || !curtain);
  const latest = exchanges.at(-1);
  const { text, topic, sending, error, call } = composer;
  const pane = useRef<HTMLElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);

  useLayoutEffect(() => {
    if (call) pane.current?.scrollIntoView({ block: "nearest" });
    if (call?.to === "type") input.current?.focus();
  }, [call]);
  // As far down as leaves the start of the latest exchange in sight, unless it is still growing.
  useLayoutEffect(() => {
    const last = log.current?.lastElementChild as HTMLElement | null | undefined;
    if (log.current && last)
      log.current.scrollTop = draft ? log.current.scrollHeight : last.offsetTop;
  }, [latest?.id, draft === "" || draft, sending]);

  const open = Boolean(latest || call);
  if (!open && !name) return null;
  const act = (action: string) =>
    request(model, "model_action", { action }, { onWait: (error) => change({ error }) }).catch(
      ({ message }) => change({ error: message }),
    );
  const submit = (event: Event) => {
    event.preventDefault();
    if (!text.trim()) return;
    change({ text: "" });
    onSend({ message: text, topic });
  };
  const close = () => {
    change(CLOSED);
    if (conversation.length) act("clear");
  };
  const unconfirmed = sending !== null && !(latest?.pending && latest.turn.message === sending);
  return (
    <section class="ab-tutor" aria-label="Tutor" ref={pane} data-open={open}>
      {open && (
        <div class="ab-tutor-bar">
          <strong>Tutor</strong>
          <span class="ab-muted">{name || "No model is set, so the analysis answers."}</span>
          <button type="button" class="ab-button" onClick={close}>
            {latest ? "Clear" : "Close"}
          </button>
        </div>
      )}
      {(latest || unconfirmed) && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long conversation scrolls by keyboard
        <div class="ab-tutor-log" role="log" aria-label="Conversation" tabIndex={0} ref={log}>
          {exchanges.map((exchange) => (
            <ExchangeView key={exchange.id} {...{ model, exchange }} draft={draft} />
          ))}
          {unconfirmed && <Message text={sending} />}
        </div>
      )}
      <Notice level="error">{error}</Notice>
      <form class="ab-tutor-form" onSubmit={submit}>
        {topic.kind !== "free" && (
          <button
            type="button"
            class="ab-tutor-topic"
            title="Ask about something else"
            onClick={() => change({ topic: FREE })}
          >
            About {TOPICS[topic.kind]} ×
          </button>
        )}
        <input
          ref={input}
          class="ab-input"
          aria-label="Message to the tutor"
          placeholder={name ? "Ask the tutor…" : "Ask about the zeros, the peak, the domain…"}
          maxLength={4000}
          // A capital or a "correction" would change a symbol: x to X, sinx to sink.
          autocapitalize="off"
          autocorrect="off"
          enterkeyhint="send"
          value={text}
          onInput={({ currentTarget }) => change({ text: currentTarget.value })}
        />
        {latest?.pending && (
          <button type="button" class="ab-button" onClick={() => act("stop")}>
            Stop
          </button>
        )}
        <button type="submit" class="ab-button" disabled={!text.trim()}>
          Send
        </button>
      </form>
    </section>
  );
}
