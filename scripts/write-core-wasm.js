// Writes tickwire/core.wasm, for hosts that forbid compiling wasm from bytes.
import { writeFileSync } from 'node:fs';
import { wasmBase64 } from '../dist/runtime/prebuilt.js';

writeFileSync(new URL('../dist/core.wasm', import.meta.url), wasmBase64, 'base64');
