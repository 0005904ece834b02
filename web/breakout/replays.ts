// The game is always being recorded. This saves that, and swaps the game for a replay and back.
import { TickwireError } from 'tickwire';
import type { Clock } from 'tickwire/dom';
import { record } from 'tickwire/sim';
import { GameInputEvents } from './build/breakout.js';
import { checkReplay, clockTime, Viewer } from './viewer.js';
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

/** Returns what the frame loop should advance: the game, or the replay while there is one. */
export function bindReplays(world: Breakout, root: HTMLElement): Clock {
  const picker = root.querySelector<HTMLInputElement>('#file')!;
  const say = (text: string) => (root.querySelector('#notice')!.textContent = text);
  const onClick = (id: string, act: () => void) =>
    root.querySelector(id)!.addEventListener('click', act);

  let recorder = record(world);
  let recordedFrom = world.tickCount;
  let watching: { viewer: Viewer; game: Uint8Array } | undefined;

  function recordAnew() {
    recorder = record(world);
    recordedFrom = world.tickCount;
  }

  function watch(recording: Uint8Array) {
    if (!watching && world.resource('Game').phase === 'playing') world.emit(GameInputEvents.PAUSE);
    const game = watching?.game ?? world.snapshot();
    recorder.close();
    watching?.viewer.close();
    watching = { viewer: new Viewer(world, recording, root), game };
  }

  async function load(file: File) {
    try {
      const recording = new Uint8Array(await file.arrayBuffer());
      const differsAt = checkReplay(recording);
      watch(recording);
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
    download(recorder.finish());
    say(`Saved ${clockTime(world.tickCount - recordedFrom)} of play. The next replay starts here.`);
    recordAnew();
  });
  onClick('#load', () => picker.click());
  picker.addEventListener('change', () => {
    const [file] = picker.files!;
    picker.value = ''; // or choosing the same file again would not be a change
    if (file) void load(file);
  });
  onClick('#back', () => {
    watching!.viewer.close();
    world.restore(watching!.game);
    watching = undefined;
    recordAnew();
    say('');
  });

  return { advance: (seconds) => (watching?.viewer ?? world).advance(seconds) };
}
