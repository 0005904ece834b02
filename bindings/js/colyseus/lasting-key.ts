import { randomHex } from './ids.js';
import { isKey } from './protocol.js';

const ITEM = 'tickwire.key';

/** This browser's key for this site. Without a page or its storage, it is a new one each time. */
export function lastingKey(): string {
  const key = randomHex(16);
  if (typeof document === 'undefined') return key;
  try {
    const kept = localStorage.getItem(ITEM);
    if (isKey(kept)) return kept;
    localStorage.setItem(ITEM, key);
  } catch {
    // The user has turned storage off, so the key lasts only as long as the page.
  }
  return key;
}
