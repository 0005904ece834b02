// What an input or a tick gives, read from C's tw_outcome.
import type { Address } from '../runtime/abi.js';
import type { Core } from '../runtime/core.js';
import { readText } from '../runtime/heap.js';
import { layoutOf } from '../runtime/layout.js';
import { checkViewer, type Viewer } from '../runtime/players.js';
import { type FileBytes, putFile, takeFile } from '../runtime/state.js';

/** The choice that a world waits for. */
export interface Waiting<Request extends string = string> {
  /** Who must choose. */
  player: number;
  /** The name of the request that answers. */
  request: Request;
}

/** What an input, a preview or a tick gives. */
export interface Outcome<Request extends string = string> {
  /** What happened and what changed since the last log, secrets included. Replay each, in order. */
  log: FileBytes;
  /** Whether a handler prevented the request itself. Its log must still be replayed. */
  prevented: boolean;
  /** Why it was prevented, if the handler said. */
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

/** Its only own properties are its data, so that it can be compared, cloned and posted. */
class TakenOutcome implements Outcome {
  log: FileBytes;
  prevented: boolean;
  reason: string | undefined;
  declare waiting?: Waiting;
  readonly #core: Core;
  /** In words, as a second typed array would cost a tenth of an input. */
  readonly #audiences: number[] = [];
  readonly #audiencesSize: number;

  constructor(core: Core, at: Address) {
    const { heap } = core;
    const { u32, u8 } = heap;
    const word = at >> 2;
    this.log = u8.slice(u32[word], u32[word] + u32[word + 1]);
    this.prevented = u8[at + 4 * PREVENTED] === 1;
    const reasonSize = u32[word + REASON + 1];
    this.reason = reasonSize ? readText(heap, u32[word + REASON], reasonSize) : undefined;
    if (u32[word + WAITING])
      this.waiting = waitingOf(core, u32[word + WAITING], u32[word + WAITING + 1]);
    this.#core = core;
    this.#audiencesSize = u32[word + AUDIENCES + 1];
    const first = u32[word + AUDIENCES] >> 2;
    for (let i = 0; 4 * i < this.#audiencesSize; i++) this.#audiences.push(heap.i32[first + i]);
  }

  /** A getter, so that it still works when it is destructured. */
  get logFor(): (player: Viewer) => FileBytes {
    return (viewer) => {
      const core = this.#core;
      const player = checkViewer('A player', viewer);
      return takeFile(core, (out) => {
        const { api, heap, scratch } = core;
        const log = putFile(core, 'A log', this.log);
        const audiences = scratch.alloc(this.#audiencesSize);
        this.#audiences.forEach((word, i) => (heap.i32[(audiences >> 2) + i] = word));
        api.log_for(out, log, audiences, this.#audiencesSize, player);
      });
    };
  }
}

/** `make` leaves a tw_outcome at the address that it is given. Its log is freed even on a throw. */
export function takeOutcome(core: Core, make: (out: Address) => void): Outcome {
  const { api, heap, scratch } = core;
  const { top } = scratch;
  const out = scratch.zeroed(4 * WORDS);
  try {
    make(out);
    return new TakenOutcome(core, out);
  } finally {
    if (!core.ended) api.free(heap.u32[out >> 2]);
    scratch.release(top);
  }
}
