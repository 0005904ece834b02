import { checkFunction, checkOptions, refuse } from '../runtime/arguments.js';
import { type ErrorHandler, logError } from '../runtime/boundary.js';
import { fail, TickwireError } from '../runtime/error.js';
import type { Schema } from '../runtime/schema.js';
import { Connection } from './connection.js';
import { type News, type Order, unwrap } from './messages.js';
import { WorkerBus } from './worker-bus.js';

const connected = new WeakSet<Worker>();

function loadFailure(event: Event): TickwireError {
  const { message, filename, lineno } = event as Partial<ErrorEvent>;
  const reason = message
    ? `${message} (${filename}:${lineno})`
    : "Check its address and its imports, and that it has { type: 'module' }.";
  return new TickwireError('LOAD_FAILED', `The Worker failed before it served a world. ${reason}`);
}

/**
 * On the page: waits for a new Worker to `serve` its world, and gives that world's bus. Call it in
 * the same turn that starts the Worker, or a failure to load may go unseen.
 *
 * @throws `LOAD_FAILED`, as a rejection, if the Worker does not load or throws before `serve`.
 */
export async function connect<S extends Schema = Schema>(
  worker: Worker,
  options: {
    /** Gets the errors of both sides; by default, logs them with `console.error`. */
    onError?: ErrorHandler;
  } = {},
): Promise<WorkerBus<S>> {
  if (typeof worker?.terminate !== 'function') refuse("connect's argument", 'a Worker', worker);
  const { onError = logError } = checkOptions('connect', options, ['onError']);
  checkFunction('The option `onError`', onError);
  if (connected.has(worker)) {
    fail('INVALID_ARGUMENT', 'This Worker has been connected to. Share its bus, or start another.');
  }
  connected.add(worker);

  const waiting = new AbortController();
  const { signal } = waiting;
  return new Promise<WorkerBus<S>>((resolve, reject) => {
    const onMessage = (event: MessageEvent) => {
      const [news] = unwrap<News>(event);
      if (news?.[0] !== 'ready') return;
      waiting.abort();
      resolve(new WorkerBus(new Connection(worker, onError, news[1], news[2])));
    };
    const onFailure = (event: Event) => {
      event.preventDefault();
      waiting.abort();
      worker.terminate();
      reject(loadFailure(event));
    };
    worker.addEventListener('message', onMessage, { signal });
    worker.addEventListener('error', onFailure, { signal });
    worker.postMessage({ tickwire: [['hello']] satisfies Order[] });
  });
}
