// What an input or a tick gives, read from C's tw_outcome.
import type { Address } from '../runtime/abi.js';
import type { Core } from '../runtime/core.js';
import { readText } from '../runtime/heap.js';
import { layoutOf } from '../runtime/layout.js';
import { checkViewer, type Viewer } from '../runtime/players.js';
import { type FileBytes, putFile, takeFile } from '../runtime/state.js';

/** The choice that a world waits for. */
export interface Waiting<Request extends string = string> {
  player: number;
  request: Request;
}

export interface Outcome<Request extends string = string> {
  /** What happened and what changed since the last log, secrets included. Replay each, in order. */
  log: FileBytes;
  prevented: boolean;
  reason: string | undefined;
  /** Present if the world now waits for a choice. */
  waiting?: Waiting<Request>;
  /** The log that follows `snapshot({ player })`, with only what that player may know. */
  logFor(player: Viewer): FileBytes;
}

/** The places of tw_outcome's words. */
const [PREVENTED, REASON, WAITING, AUDIENCES, WORDS] = [2, 3, 5, 7, 9];

const waitingOf = (core: Core, request: Address, player: number): Waiting => ({
  player,
  request: layoutOf(core, request).name,
});

export function pendingChoice(core: Core): Waiting | undefined {
  const [request, player] = core.scratch.readWords(2, core.api.pending_choice);
  return request ? waitingOf(core, request, player) : undefined;
}

function viewOf(core: Core, log: FileBytes, audiences: FileBytes, viewer: Viewer): FileBytes {
  const player = checkViewer('A player', viewer);
  return takeFile(core, (out) =>
    core.api.log_for(out, putFile(core, 'A log', log), putFile(core, 'A log', audiences), player),
  );
}

/** `make` leaves a tw_outcome at the address that it is given. */
export function takeOutcome(core: Core, make: (out: Address) => void): Outcome {
  const { heap } = core;
  const outcome = { log: undefined, prevented: false, reason: undefined } as unknown as Outcome;
  let audiences: FileBytes;
  const read = (out: Address) => {
    make(out);
    const word = (place: number) => heap.u32[(out >> 2) + place];
    outcome.prevented = heap.u8[out + 4 * PREVENTED] === 1;
    if (word(REASON + 1)) outcome.reason = readText(heap, word(REASON), word(REASON + 1));
    if (word(WAITING)) outcome.waiting = waitingOf(core, word(WAITING), word(WAITING + 1));
    audiences = heap.u8.slice(word(AUDIENCES), word(AUDIENCES) + word(AUDIENCES + 1));
  };
  const log = (outcome.log = takeFile(core, read, 4 * WORDS));
  // Not enumerable, so that an outcome can be compared, cloned and posted as plain data.
  return Object.defineProperty(outcome, 'logFor', {
    value: (viewer: Viewer) => viewOf(core, log, audiences, viewer),
  });
}
