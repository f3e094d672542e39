/** @type {AudioContext | undefined} */
let audio;

/** A soft note for "your turn". Browsers keep silent until the page has been touched. */
export function chime() {
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  const [note, volume] = [new OscillatorNode(audio, { frequency: 740 }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.08, audio.currentTime).exponentialRampToValueAtTime(0.001, audio.currentTime + 0.35);
  note.connect(volume).connect(audio.destination);
  note.start();
  note.stop(audio.currentTime + 0.35);
}
