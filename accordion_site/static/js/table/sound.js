// The accordion itself: a reed for each fold, and a chord and a closing of the bellows for a win.
// controls.js loads it when the sound is turned on.

import { saved, shown } from "./game.js";
import { byId, on } from "./page.js";

const LOWEST_HZ = 131;
const MAJOR_SCALE = [0, 2, 4, 5, 7, 9, 11];
const STEPS = 3 * MAJOR_SCALE.length;
const CHORD = [0, 7, 9, 11, 14];
// An accordion has two reeds for a note, tuned a little apart so that they beat.
const DETUNED_CENTS = [-7, 7];
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let audio;

function hertz(step) {
  const octave = Math.floor(step / MAJOR_SCALE.length);
  return LOWEST_HZ * 2 ** (octave + MAJOR_SCALE[step % MAJOR_SCALE.length] / 12);
}

/** Plays sources through a filter, swelling and fading as air from the bellows does. */
function breathe(sources, filter, { volume, delay = 0, seconds }) {
  const [start, air] = [audio.currentTime + delay, new GainNode(audio, { gain: 0 })];
  air.gain.setTargetAtTime(volume, start, 0.02);
  air.gain.setTargetAtTime(0, start + seconds / 2, seconds / 6);
  filter.connect(air).connect(audio.destination);
  for (const source of sources) {
    source.connect(filter);
    source.start(start);
    source.stop(start + 1.5 * seconds);
  }
}

function reed(step, timing) {
  const frequency = hertz(step);
  const reeds = DETUNED_CENTS.map((detune) => new OscillatorNode(audio, { type: "sawtooth", frequency, detune }));
  breathe(reeds, new BiquadFilterNode(audio, { frequency: 1500 + 2 * frequency }), timing);
}

function closeBellows() {
  const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  buffer.copyToChannel(Float32Array.from(buffer.getChannelData(0), () => Math.random() * 2 - 1), 0);
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1400 });
  filter.frequency.setTargetAtTime(300, audio.currentTime + 0.8, 0.3);
  const noise = new AudioBufferSourceNode(audio, { buffer, loop: true });
  breathe([noise], filter, { volume: 0.12, delay: 0.8, seconds: 0.9 });
}

/** A browser lets sound start only after a tap or a key. */
function wake() {
  audio ??= new AudioContext();
  audio.resume();
}

function vibrate(pattern) {
  // eslint-disable-next-line no-restricted-properties -- It is called only where it exists.
  if (!calm.matches) navigator.vibrate?.(pattern);
}

export function greet() {
  wake();
  reed(MAJOR_SCALE.length, { volume: 0.06, seconds: 0.25 });
}

on("played", ({ move }) => {
  if (!move || byId("sound").getAttribute("aria-pressed") !== "true") return;
  wake();
  if (shown.status === "won") {
    CHORD.forEach((step, index) => reed(step, { volume: 0.03, delay: index * 0.05, seconds: 1.4 }));
    closeBellows();
    vibrate([20, 60, 40]);
  } else {
    const folds = shown.cursor + shown.row.length - saved.goal;
    reed(Math.round((STEPS * shown.cursor) / folds), { volume: 0.06, seconds: 0.22 });
    vibrate(10);
  }
});
