// The digests of a state's fields. src/wasm/digest_exports.c is the other side of this.
import type { Core } from '../runtime/core.js';
import type { ValueType } from '../runtime/value-type.js';
import { areEqual } from './bytes.js';
import { DIGEST_SIZE } from './history.js';
import type { Desync } from './options.js';

/** One digest after another. The first is that of the whole state. */
export type Digests = Uint8Array;

/** In the order of src/wasm/digest_exports.c. A type's own come after these. */
const PLACES = ['whole', 'random', 'posts', 'unlisted', 'alive', 'parent', 'revealed'] as const;
const ALIVE = 4;
/** The confirmed ticks whose digests are kept, for a peer to ask about. */
const KEPT_TICKS = 512;

const digestAt = (digests: Digests, place: number) =>
  digests.subarray(place * DIGEST_SIZE, (place + 1) * DIGEST_SIZE);

export const wholeOf = (digests: Digests) => digestAt(digests, 0);
/** What peers compare: the whole state, and what its digest leaves out. */
export const comparedOf = (digests: Digests) => digests.subarray(0, 3 * DIGEST_SIZE);

export class Fields {
  /** The bytes that the digests of one state take. */
  readonly size: number;
  /** By a type's id, the place of its first digest. */
  private readonly starts: number[];
  private readonly types: ValueType[];
  private readonly recent: { tick: number; digests: Digests }[] = [];

  constructor(private readonly core: Core) {
    this.types = core.types.all().filter(({ layout }) => /component|resource/.test(layout.kind));
    this.starts = new Array<number>(core.api.type_count() + 1).fill(0);
    let next = PLACES.length;
    for (const { layout } of this.types) {
      this.starts[layout.id] = next;
      next += 1 + layout.fields.length;
    }
    this.size = next * DIGEST_SIZE;
  }

  /** Of the state as it is. */
  digest(): Digests {
    const { api, heap, scratch } = this.core;
    return scratch.during(() => {
      const out = scratch.zeroed(this.size);
      api.digest_fields(scratch.words(this.starts), this.starts.length, out);
      return heap.u8.slice(out, out + this.size);
    });
  }

  keep(tick: number, digests: Digests): void {
    this.recent[tick % KEPT_TICKS] = { tick, digests };
  }

  keptAt(tick: number): Digests | undefined {
    const kept = this.recent[tick % KEPT_TICKS];
    return kept?.tick === tick ? kept.digests : undefined;
  }

  /** The first place in which two states differ. */
  compare(ours: Digests, theirs: Digests): Omit<Desync, 'tick'> {
    const { api, scratch } = this.core;
    const differs = (place: number) => !areEqual(digestAt(ours, place), digestAt(theirs, place));
    for (let place = ALIVE; place < this.size / DIGEST_SIZE; place++) {
      if (!differs(place)) continue;
      const type = this.typeAt(place);
      const within = place - (type ? this.starts[type.layout.id] : 0);
      const entity = scratch.during(() => {
        const [a, b] = [ours, theirs].map((digests) => scratch.bytes(digestAt(digests, place)));
        return api.find_culprit(type?.address ?? 0, within, a, b) >>> 0;
      });
      const field = type ? type.layout.fields[within - 1]?.name : place > ALIVE && PLACES[place];
      return {
        ...(entity > 0 && { entity }),
        ...(type && { component: type.name }),
        ...(field && { field }),
      };
    }
    const field = (['random', 'posts'] as const).find((name) => differs(PLACES.indexOf(name)));
    return field ? { field } : {};
  }

  private typeAt(place: number): ValueType | undefined {
    return this.types.findLast(({ layout }) => this.starts[layout.id] <= place);
  }
}
