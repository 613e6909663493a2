// The bell is one soft tone, which tells a player of their turn even when the tab is hidden.

const SECONDS = 1.2;
/** @type {AudioContext | null} */
let audio = null;

export function ring() {
  if (!navigator.userActivation?.hasBeenActive) return; // until then browsers allow no sound
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 784 });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0.15, audio.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + SECONDS);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + SECONDS);
}
