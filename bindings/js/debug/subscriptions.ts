import type { Core } from '../runtime/core.js';
import { readName } from '../runtime/heap.js';
import type { Key } from '../runtime/schema.js';
import { KEY_WORDS, keyAt, nameAt } from './words.js';

export interface SubscriptionInfo {
  /** A name, or a pattern. */
  name: string;
  kind: 'listener' | 'handler' | 'reader';
  key: Key | undefined;
  /** Absent for outside code. */
  system: string | undefined;
  language: 'c' | 'js';
}

const KINDS = ['listener', 'listener', 'handler', 'reader'] as const;
const PATTERN = 1;

/** In order of subscription. */
export function subscriptionsOf({ api, heap, refs }: Core): SubscriptionInfo[] {
  const found: [number, SubscriptionInfo][] = [];
  const call = (at: number) => {
    const [name, kind, system, isJs, order] = heap.u32.subarray((at >>> 2) + KEY_WORDS);
    found.push([
      order,
      {
        name: readName(heap, name) + (kind === PATTERN ? '*' : ''),
        kind: KINDS[kind],
        key: keyAt(heap, at),
        system: nameAt(heap, system),
        language: isJs ? 'js' : 'c',
      },
    ]);
  };
  refs.lend({ call }, api.list_subscriptions);
  return found.sort(([a], [b]) => a - b).map(([, subscription]) => subscription);
}
