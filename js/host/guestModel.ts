import type { Model } from "./model";

type Listener = (...details: never[]) => void;
type Sent = { guest?: { state?: object; content?: unknown } };

/** The model of a widget that speaks through another's. widgets/curve/guest.py is the other end. */
export function guestModel<Traits extends object, Host>(host: Model<Host>, traits: Traits) {
  const listeners = new Map<string, Set<Listener>>();
  const tell = (event: string, ...details: unknown[]) => {
    for (const listener of [...(listeners.get(event) ?? [])]) listener(...(details as never[]));
  };
  let unsaved: Partial<Traits> = {};
  const hear = ({ guest }: Sent) => {
    Object.assign(traits, guest?.state);
    for (const name of Object.keys(guest?.state ?? {})) tell(`change:${name}`);
    if (guest?.content) tell("msg:custom", guest.content);
  };
  host.on("msg:custom", hear);
  const model: Model<Traits> = {
    get: (name) => traits[name],
    set(name, value) {
      traits[name] = unsaved[name] = value;
      tell(`change:${String(name)}`);
    },
    save_changes() {
      host.send({ guest: { state: unsaved } });
      unsaved = {};
    },
    send: (content) => host.send({ guest: { content } }),
    on: (event, listener) =>
      listeners.set(event, (listeners.get(event) ?? new Set()).add(listener)),
    off: (event, listener) => listeners.get(event)?.delete(listener),
  };
  return { model, close: () => host.off("msg:custom", hear) };
}
