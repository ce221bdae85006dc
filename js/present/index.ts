export { useBeat, useIsPresenting } from "./beats";
export { PresentButton, Reveal } from "./Reveal";
export { Slide } from "./Slide";
