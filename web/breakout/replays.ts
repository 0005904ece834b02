// The game is always being recorded. This saves that, and swaps the game for a replay and back.
import { TickwireError } from 'tickwire';
import type { Clock } from 'tickwire/dom';
import { record } from 'tickwire/sim';
import { pause } from './controls.js';
import { clockTime, TICKS_PER_SECOND, Viewer } from './viewer.js';
import type { Breakout } from './world.js';

const FILE_NAME = 'breakout.replay';

const PROBLEMS: Partial<Record<string, string>> = {
  WRONG_FORMAT: 'It is not a replay.',
  TRUNCATED_FILE: 'It has been cut short.',
  CORRUPT_FILE: 'It is damaged.',
  SCHEMA_MISMATCH: 'It is from another game.',
  OUT_OF_MEMORY: 'It is too large.',
};

function download(bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: FILE_NAME }).click();
  URL.revokeObjectURL(href);
}

export function bindReplays(
  game: Breakout,
  root: HTMLElement,
  show: (world: Breakout, clock: Clock) => void,
): void {
  const picker = root.querySelector<HTMLInputElement>('#file')!;
  const say = (text: string) => (root.querySelector('#notice')!.textContent = text);
  const onClick = (id: string, act: () => void) =>
    root.querySelector(id)!.addEventListener('click', act);

  let recorder = record(game);
  let savedAt: number | undefined;
  let viewer: Viewer | undefined;

  /** With no replay, goes back to the game, which has waited untouched. */
  function watch(next: Viewer | undefined) {
    root.classList.toggle('watching', next !== undefined);
    show(next?.world ?? game, next ?? game);
    viewer?.world.dispose();
    viewer = next;
  }

  async function load(file: File) {
    try {
      const next = new Viewer(new Uint8Array(await file.arrayBuffer()), root);
      const { differsAt } = next;
      pause(game);
      watch(next);
      root.querySelector<HTMLElement>('#toggle')!.focus();
      say(
        differsAt
          ? `${file.name} was made with other rules, and goes astray at ${differsAt}.`
          : `Watching ${file.name}`,
      );
    } catch (error) {
      const problem = error instanceof TickwireError ? PROBLEMS[error.code] : undefined;
      say(`Could not load ${file.name}. ${problem ?? (error as Error).message}`);
    }
  }

  onClick('#save', () => {
    const ticks = game.tickCount - (savedAt ?? 0);
    if (savedAt !== undefined && ticks < TICKS_PER_SECOND) return; // it has only just been saved
    download(recorder.finish());
    say(`Saved ${clockTime(ticks)} of play. The next replay starts here.`);
    recorder = record(game);
    savedAt = game.tickCount;
  });
  onClick('#load', () => {
    pause(game);
    picker.click();
  });
  picker.addEventListener('change', () => {
    const [file] = picker.files!;
    picker.value = ''; // or choosing the same file again would not be a change
    if (file) void load(file);
  });
  onClick('#back', () => {
    watch(undefined);
    say('');
  });
}
