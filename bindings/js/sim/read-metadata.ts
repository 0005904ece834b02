import { type Bytes, checkBytes } from '../runtime/state.js';
import { openFile } from './files/stored-types.js';

/** What `snapshot({ metadata })` was given, or undefined. It needs no world, and reads no entity. */
export function readMetadata(snapshot: Bytes): unknown {
  return openFile(checkBytes('A snapshot', snapshot), 'snapshot').metadata;
}
