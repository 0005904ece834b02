// Makes a world whose errors and traps are reported, besides going where they always go.
import { isRecord } from '../runtime/arguments.js';
import { type ErrorHandler, logError, where } from '../runtime/boundary.js';
import { createWorldFrom, DEFAULT_SETTINGS, type WorldOptions } from '../runtime/create-world.js';
import type { ModuleSource } from '../runtime/load.js';
import { coreOf, type World } from '../runtime/world.js';
import { recordingOfTrap } from '../sim/black-box.js';
import type { Edition, Report } from './messages.js';
import { claim, reportError } from './report.js';

/** Options that are wrong are passed on as they are, to be refused. */
function reporting(options: WorldOptions, edition?: Edition): WorldOptions {
  if (!isRecord(options as unknown)) return options;
  const { onError: handle = logError } = options;
  if (typeof handle !== 'function') return options;
  const onError: ErrorHandler = (error, context) => {
    reportError('callback', error, { heading: `An error${where(context)}:`, edition });
    handle(error, context);
  };
  return { ...options, onError };
}

function offer(world: World, memory?: number): Report['recording'] {
  const bytes = recordingOfTrap(world);
  const url = bytes && URL.createObjectURL(new Blob([bytes]));
  return url ? { url, ...(memory !== DEFAULT_SETTINGS.memory && { memory }) } : undefined;
}

export function createWatchedWorld(
  source: ModuleSource,
  options: WorldOptions = {},
  edition?: Edition,
): World {
  let world: World;
  try {
    world = createWorldFrom(source, reporting(options, edition));
  } catch (error) {
    reportError('callback', error, { edition, atStart: true });
    throw error;
  }

  let isStarting = true;
  queueMicrotask(() => (isStarting = false));
  const core = coreOf(world);
  const end = core.end.bind(core);
  core.end = (reason) => {
    end(reason);
    if (reason.code !== 'TRAPPED') return;
    const atStart = isStarting;
    claim(reason);
    // Once the stack has unwound. A reload that trapped has been taken back by then.
    queueMicrotask(() => {
      if (core.ended !== reason) return;
      reportError('trap', reason, { edition, atStart, recording: offer(world, options.memory) });
    });
  };
  return world;
}
