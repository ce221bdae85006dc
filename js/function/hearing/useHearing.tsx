import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../../ui/IconButton";
import { mainMarks, type Scene } from "../chart/scene";
import { melodyOf } from "./melody";
import { play } from "./play";

const SECONDS = 6;
const RINGING_SECONDS = 0.5;
const LABEL =
  "Hear the curve. Pitch follows height, from left to right. A tick is a zero, a bell a turn, and a buzz a break.";

/** Sounds the main curve across the window. A change to the chart stops it. */
export function useHearing(scene: Scene) {
  const [heard, setHeard] = useState<Scene>();
  const isPlaying = heard === scene;
  useEffect(() => {
    if (!isPlaying || !scene.main) return;
    const audio = new AudioContext();
    play(audio, melodyOf(scene.main.trace, mainMarks(scene)), SECONDS);
    const timer = setTimeout(setHeard, 1000 * (SECONDS + RINGING_SECONDS), undefined);
    return () => {
      clearTimeout(timer);
      void audio.close();
    };
  }, [isPlaying]);
  return {
    button: scene.main && (
      <IconButton
        icon={isPlaying ? "pause" : "sound"}
        label={isPlaying ? "Stop the sound" : LABEL}
        onClick={() => setHeard(isPlaying ? undefined : scene)}
      />
    ),
    needle: isPlaying && <div class="ab-needle" style={{ animationDuration: `${SECONDS}s` }} />,
  };
}
