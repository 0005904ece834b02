import type { Core } from '../runtime/core.js';
import { nameAt, readName } from '../runtime/heap.js';
import { KEY_WORDS, keyAt } from '../runtime/keys.js';
import type { Key } from '../runtime/schema.js';

/** One listener, handler or reader. */
export interface SubscriptionInfo {
  /** A name, or a pattern. */
  name: string;
  /** Which of the three it is. */
  kind: 'listener' | 'handler' | 'reader';
  /** The routing key, if it follows only one. */
  key: Key | undefined;
  /** The name of the system that owns it. Undefined for outside code. */
  system: string | undefined;
  /** The language that it was made in. */
  language: 'c' | 'js';
}

const KINDS = ['listener', 'listener', 'handler', 'reader'] as const;
const PATTERN = 1;

/** In order of subscription. */
export function subscriptionsOf({ api, heap, observers, refs }: Core): SubscriptionInfo[] {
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
  for (const { serial, name, key } of observers.table.all) {
    found.push([serial, { name, kind: 'listener', key, system: undefined, language: 'js' }]);
  }
  return found.sort(([a], [b]) => a - b).map(([, subscription]) => subscription);
}
