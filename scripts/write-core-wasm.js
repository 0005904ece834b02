// Writes tickwire/core.wasm, for hosts that forbid compiling wasm from bytes.
import { writeFileSync } from 'node:fs';
import { wasmHex } from '../dist/runtime/prebuilt.js';

writeFileSync(new URL('../dist/core.wasm', import.meta.url), wasmHex, 'hex');
