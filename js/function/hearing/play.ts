import type { Cue, Melody } from "./melody";

const LOUDNESS = 0.2;
const GLIDE_SECONDS = 0.004;

/** A tick, a bell and a buzz, all outside the curve's own three octaves or unlike its tone. */
const SOUNDS: Record<Cue, { type: OscillatorType; hertz: number; seconds: number }> = {
  zero: { type: "square", hertz: 2600, seconds: 0.04 },
  turn: { type: "sine", hertz: 1760, seconds: 0.45 },
  break: { type: "sawtooth", hertz: 70, seconds: 0.35 },
};

/** It starts at once, and moves from the left ear to the right. */
export function play(audio: BaseAudioContext, { notes, cues }: Melody, seconds: number): void {
  const start = audio.currentTime;
  const ears = new StereoPannerNode(audio);
  ears.pan.setValueAtTime(-0.8, start).linearRampToValueAtTime(0.8, start + seconds);
  ears.connect(audio.destination);
  const voice = (options: OscillatorOptions, from: number, to: number) => {
    const [tone, volume] = [new OscillatorNode(audio, options), new GainNode(audio, { gain: 0 })];
    tone.connect(volume).connect(ears);
    tone.start(from);
    tone.stop(to);
    return { pitch: tone.frequency, volume: volume.gain };
  };

  const curve = voice(
    { type: "triangle", frequency: notes[0]?.hertz ?? 0 },
    start,
    start + seconds,
  );
  for (const { time, hertz, volume } of notes) {
    curve.pitch.setTargetAtTime(hertz, start + time * seconds, GLIDE_SECONDS);
    curve.volume.setTargetAtTime(LOUDNESS * volume, start + time * seconds, GLIDE_SECONDS);
  }
  for (const { time, cue } of cues) {
    const { type, hertz, seconds: length } = SOUNDS[cue];
    const at = start + time * seconds;
    const { volume } = voice({ type, frequency: hertz }, at, at + length);
    volume.setValueAtTime(LOUDNESS, at).exponentialRampToValueAtTime(0.001, at + length);
  }
}
