// Makes a world whose errors and traps are reported, besides going where they always go.
import { isRecord } from '../runtime/arguments.js';
import { type ErrorHandler, logError, where } from '../runtime/boundary.js';
import { createWorldFrom, type WorldOptions } from '../runtime/create-world.js';
import type { ModuleSource } from '../runtime/load.js';
import { coreOf, type World } from '../runtime/world.js';
import { recordingOfTrap } from '../sim/black-box.js';
import type { Edition, Report } from './messages.js';
import { type Details, isTrap, reportError } from './report.js';

/** Options that are wrong are passed on as they are, to be refused. */
function reporting(options: WorldOptions, about: () => Details): WorldOptions {
  if (!isRecord(options as unknown)) return options;
  const { onError: handle = logError } = options;
  if (typeof handle !== 'function') return options;
  const onError: ErrorHandler = (error, context) => {
    const heading = `An error${where(context)}:`;
    if (!isTrap(error)) reportError('callback', error, { ...about(), heading });
    handle(error, context);
  };
  return { ...options, onError };
}

function offer(world: World, { memory, schema, systems }: WorldOptions): Report['recording'] {
  const bytes = recordingOfTrap(world);
  if (!bytes) return undefined;
  const url = URL.createObjectURL(new Blob([bytes]));
  return { url, memory, hasJs: Boolean(schema || systems?.length) };
}

export function createWatchedWorld(
  source: ModuleSource,
  options: WorldOptions = {},
  edition?: Edition,
): World {
  let world: World;
  // A world that has refused a reload is behind its source.
  let wasm: WebAssembly.Module | undefined;
  const about = () => ({ edition, wasm: wasm ?? source.compiled });
  try {
    world = createWorldFrom(source, reporting(options, about));
  } catch (error) {
    reportError('callback', error, { ...about(), atStart: true });
    throw error;
  }

  let isStarting = true;
  queueMicrotask(() => (isStarting = false));
  const core = coreOf(world);
  wasm = options.wasm ?? source.compiled;
  core.onReload.add(() => (wasm = source.compiled));
  const end = core.end.bind(core);
  core.end = (reason) => {
    end(reason);
    if (reason.code !== 'TRAPPED') return;
    const atStart = isStarting;
    // Once the stack has unwound. A reload that trapped has been taken back by then.
    queueMicrotask(() => {
      if (core.ended !== reason) return;
      reportError('trap', reason, { ...about(), atStart, recording: offer(world, options) });
    });
  };
  return world;
}
