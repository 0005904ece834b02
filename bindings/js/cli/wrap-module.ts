import type { TickwireError } from '../runtime/error.js';
import { BuildError } from './build-error.js';
import { checkImports } from './check-imports.js';
import { generateModule } from './generate.js';

export interface ModuleText {
  js: string;
  dts: string;
}

/** Checks a linked module, and generates its JS and types. The warnings may explain a failure. */
export function wrapModule(wasm: Uint8Array<ArrayBuffer>, name: string, warnings = ''): ModuleText {
  try {
    checkImports(wasm, name);
    return generateModule(wasm);
  } catch (cause) {
    const { message, location } = cause as TickwireError;
    throw new BuildError(message, warnings, location, { cause });
  }
}
