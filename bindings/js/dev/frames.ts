// Reads the stack of an error. The lines of C are found here, and those of JS by the dev server.
import { placeIn } from '../runtime/debug-build.js';
import { TickwireError } from '../runtime/error.js';
import type { Frame } from './messages.js';

/** "at name (place)" or "at place" in Chromium, and "name@place" in the others. */
const FRAME = /^\s*at (?:async )?(?:(.*?) \()?(.*?)\)?$|^(.*?)@(.*)$/;

/**
 * With its tools open, Firefox goes on with the calls that scheduled this one, as in
 * "FrameRequestCallback*frame@place". In a loop they are more on each turn.
 */
const SCHEDULERS = /^\w[\w .]*\w\*.*/ms;

/** Chromium keeps 10 frames unless it is told otherwise, and the core's own may be as many. */
export function deepenStacks(): void {
  const { stackTraceLimit = 0 } = Error as { stackTraceLimit?: number };
  Object.assign(Error, { stackTraceLimit: Math.max(stackTraceLimit, 50) });
}

function read({ stack = '', message }: Error, wasm?: WebAssembly.Module): Frame[] {
  // Only Chromium starts a stack with the message.
  const start = message ? stack.indexOf(`${message}\n`) : -1;
  const lines = stack
    .slice(start < 0 ? 0 : start + message.length)
    .replace(SCHEDULERS, '')
    .split('\n');
  return lines.flatMap((line): Frame[] => {
    const match = FRAME.exec(line);
    if (!match) return [];
    const [name, address] = [match[1] ?? match[3] ?? '', match[2] ?? match[4]];
    if (!address.includes('wasm-function')) return [{ name, address }];
    const at = wasm && placeIn(address, wasm);
    return at ? [{ name: name.slice(name.lastIndexOf('.') + 1), at }] : [];
  });
}

export function framesOf(error: Error, wasm?: WebAssembly.Module): Frame[] {
  if (!(error instanceof TickwireError && error.code === 'TRAPPED')) return read(error, wasm);
  const frames = error.cause instanceof Error ? read(error.cause, wasm) : [];
  // A check knows its own place better than the stack does.
  const first = frames.findIndex((frame) => 'at' in frame);
  if (!error.location) return frames;
  return [{ name: frames[first]?.name ?? '', at: error.location }, ...frames.slice(first + 1)];
}
