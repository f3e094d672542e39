/** @type {AudioContext | undefined} */
let audio;

/** Call this in a tap or a key press. An iPhone allows sound only if it is started in one. */
export function wakeSound() {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** A soft note: for "your turn", or a higher one as time runs out. */
export function chime(frequency = 740) {
  if (audio?.state !== "running") return;
  const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.08, audio.currentTime).exponentialRampToValueAtTime(0.001, audio.currentTime + 0.35);
  note.connect(volume).connect(audio.destination);
  note.start();
  note.stop(audio.currentTime + 0.35);
}
