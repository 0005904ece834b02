// Sends errors to the dev server, which finds their lines and passes them to the overlay.
import { show, TickwireError } from '../runtime/error.js';
import type { Edition, Report } from './messages.js';
import { inWorker, socket } from './socket.js';
import './overlay.js';

interface Details extends Partial<Pick<Report, 'recording' | 'atStart'>> {
  heading?: string;
  edition?: Edition;
}

const claimed = new WeakSet<Error>();
/** Where callbacks have failed since the last edit. One that fails on every tick is sent once. */
const places = new Set<string>();

/** Keeps an error from being reported as uncaught too. */
export function claim(error: Error): void {
  claimed.add(error);
}

/** Only Chromium starts a stack with the message. */
function framesOf({ stack = '', message }: Error): string {
  const start = message ? stack.indexOf(`${message}\n`) : -1;
  return start < 0 ? stack : stack.slice(start + message.length + 1);
}

export function reportError(kind: Report['kind'], error: unknown, details: Details = {}): void {
  const { heading, edition, recording, atStart = false } = details;
  const isError = error instanceof Error;
  if (isError) claim(error);
  const stack = isError ? framesOf(error) : '';
  if (kind === 'callback') {
    if (places.has(heading + stack)) return;
    places.add(heading + stack);
  }
  const text = isError ? `${error.name}: ${error.message}` : `${show(error)} was thrown.`;
  socket?.send('tickwire:report', {
    kind,
    message: heading ? `${heading}\n${text}` : text,
    stack,
    location: error instanceof TickwireError ? error.location : undefined,
    module: edition && { file: edition.file, version: edition.version },
    recording,
    atStart,
    inWorker,
  });
}

function reportUncaught(error: unknown): void {
  if (error instanceof TickwireError && !claimed.has(error)) reportError('callback', error);
}

if (socket) {
  socket.on('tickwire:built', () => places.clear());
  socket.on('vite:afterUpdate', () => places.clear());
  addEventListener('error', ({ error }) => reportUncaught(error));
  addEventListener('unhandledrejection', ({ reason }) => reportUncaught(reason));
}
