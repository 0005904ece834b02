// Each sound is one oscillator that slides from a pitch to another.
import { cue } from './cues.js';
import { find } from './dom.js';
import type { Game } from './game.js';

const wanted = find<HTMLInputElement>('#sound');
let audio: AudioContext | undefined;

// A browser allows sound only after a gesture.
for (const type of ['pointerup', 'keydown']) {
  addEventListener(type, () => (audio ??= new AudioContext()).resume());
}

function tone(type: OscillatorType, from: number, to: number, seconds: number, volume = 0.15) {
  if (!wanted.checked || audio?.state !== 'running') return undefined;
  const [now, end] = [audio.currentTime, audio.currentTime + seconds];
  const oscillator = new OscillatorNode(audio, { type });
  const envelope = new GainNode(audio);
  oscillator.frequency.setValueAtTime(from, now).exponentialRampToValueAtTime(to, end);
  envelope.gain.setValueAtTime(volume, now).exponentialRampToValueAtTime(0.001, end);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start();
  oscillator.stop(end);
  return () => oscillator.stop();
}

export function playSounds(game: Game): void {
  const SOUNDS = [
    ['round.started', () => tone('square', 660, 680, 0.25, 0.06)],
    ['fighter.dashed', () => tone('triangle', 200, 900, 0.18)],
    ['fighter.fell', () => tone('sine', 900, 70, 0.9, 0.3)],
    ['bodies.collided', () => tone('triangle', 320, 90, 0.12, 0.3)],
    ['bomb.dropped', () => tone('sine', 1400, 900, 0.1, 0.06)],
    ['bomb.exploded', () => tone('sawtooth', 150, 25, 0.55, 0.25)],
  ] as const;
  for (const [name, play] of SOUNDS) game.on(name, cue<{ tick: number }>(game, play));

  // A win is never taken back, so its sound waits until it is certain.
  game.on('match.won', {
    confirmed: () => game.catchingUp || tone('square', 330, 1320, 1, 0.08),
  });
}
