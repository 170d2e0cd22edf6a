// Quiet sounds, made on the spot, and the haptics that go with them.
import { remembered } from "./settings.js";
import { isSeen, post } from "./telegram.js";

/** Each note is a pitch in hertz and its start in seconds. Wood knocks, and a tone rings. */
const SOUNDS = {
  step: { wood: true, haptic: "light", pitches: [900], starts: [0] },
  hit: { wood: true, haptic: "heavy", pitches: [520, 380], starts: [0, 0.06] },
  roll: {
    wood: true,
    haptic: "soft",
    pitches: [2100, 1700, 2400, 1900, 2200],
    starts: [0.2, 0.24, 0.38, 0.42, 0.52],
  },
  refused: { wood: false, haptic: "rigid", pitches: [140], starts: [0] },
  hurry: { wood: false, haptic: "medium", pitches: [880, 880], starts: [0, 0.2] },
  won: { wood: false, haptic: "heavy", pitches: [523, 659, 784, 1047], starts: [0, 0.1, 0.2, 0.3] },
  lost: { wood: false, haptic: "soft", pitches: [392, 311], starts: [0, 0.2] },
};

/** @type {AudioContext | undefined} */
let audio;
// The system stops the context whenever the app is in the background, and only a gesture restarts it.
for (const gesture of ["pointerup", "touchend", "keydown"]) {
  addEventListener(
    gesture,
    () => {
      if (remembered("quiet")) return;
      audio ??= new AudioContext();
      if (audio.state !== "running") audio.resume().catch(() => {});
    },
    true,
  );
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (remembered("quiet") || !isSeen()) return;
  const { wood, haptic, pitches, starts } = SOUNDS[name];
  post("web_app_trigger_haptic_feedback", { type: "impact", impact_style: haptic });
  if (audio?.state !== "running") return;
  for (const [index, frequency] of pitches.entries()) {
    const [at, length] = [audio.currentTime + starts[index], wood ? 0.045 : 0.3];
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    if (wood) tone.frequency.setTargetAtTime(frequency / 3, at, length / 3);
    volume.gain.setValueAtTime(wood ? 0.16 : 0.09, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
