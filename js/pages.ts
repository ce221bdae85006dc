import type { ComponentChildren } from "preact";

/** Each widget's page, by the `_kind` of its Python class. */
export const PAGES: Record<string, (props: { model: never }) => ComponentChildren> = {};
