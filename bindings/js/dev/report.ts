// Sends errors to the dev server, which finds their lines and passes them to the overlay.
import { show, TickwireError } from '../runtime/error.js';
import { deepenStacks, framesOf } from './frames.js';
import type { Edition, Report } from './messages.js';
import { inWorker, socket } from './socket.js';
import './overlay.js';

export interface Details extends Partial<Pick<Report, 'recording' | 'atStart'>> {
  heading?: string;
  edition?: Edition;
  /** The module whose functions may be in the stack. */
  wasm?: WebAssembly.Module;
}

const reported = new WeakSet<Error>();
/** Where callbacks have failed since the last edit. One that fails on every tick is sent once. */
const places = new Set<string>();

export function reportError(kind: Report['kind'], error: unknown, details: Details = {}): void {
  const { heading, edition, wasm, recording, atStart = false } = details;
  const isError = error instanceof Error;
  if (isError) reported.add(error);
  const frames = isError ? framesOf(error, wasm) : [];
  if (kind === 'callback') {
    const place = JSON.stringify([heading, frames]);
    if (places.has(place)) return;
    places.add(place);
  }
  const text = isError ? `${error.name}: ${error.message}` : `${show(error)} was thrown.`;
  socket?.send('tickwire:report', {
    kind,
    message: heading ? `${heading}\n${text}` : text,
    frames,
    module: edition && { file: edition.file, version: edition.version },
    recording,
    atStart,
    inWorker,
  });
}

/** Every later call throws a trap again, but its world has reported it. */
export const isTrap = (error: unknown) =>
  error instanceof TickwireError && error.code === 'TRAPPED';

function reportUncaught(error: unknown): void {
  if (error instanceof TickwireError && !reported.has(error) && !isTrap(error))
    reportError('callback', error);
}

if (socket) {
  deepenStacks();
  socket.on('tickwire:built', () => places.clear());
  socket.on('vite:afterUpdate', () => places.clear());
  addEventListener('error', ({ error }) => reportUncaught(error));
  addEventListener('unhandledrejection', ({ reason }) => reportUncaught(reason));
}
