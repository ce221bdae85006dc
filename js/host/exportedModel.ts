import type { Model } from "./model";

/** Stands in for the widget model in an exported file: the same traits, and no kernel. */
export function exportedModel<Traits extends object>(traits: Traits): Model<Traits> {
  const events = new EventTarget();
  return {
    exported: true,
    get: (name) => traits[name],
    set(name, value) {
      if (traits[name] === value) return;
      traits[name] = value;
      events.dispatchEvent(new Event(`change:${String(name)}`));
    },
    save_changes() {},
    send() {},
    on: (event, listener) => events.addEventListener(event, listener as EventListener),
    off: (event, listener) => events.removeEventListener(event, listener as EventListener),
  };
}
