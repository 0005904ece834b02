// Keeps a local game through a reload. The rules are deterministic, so the seed and inputs are enough.
import type { Input } from './world.js';

export interface Save {
  seed: number;
  moves: { input: Input; player: number }[];
}

const key = `tactics${location.search}`;

export function readSave(): Save | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(key) ?? 'null') as Save | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeSave(save: Save): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(save));
  } catch {
    // Where storage is full or forbidden, the game lasts as long as the page.
  }
}
