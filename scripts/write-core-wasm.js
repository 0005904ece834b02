// Writes tickwire/core.wasm, for hosts that forbid compiling wasm from bytes.
import { writeFileSync } from 'node:fs';
import { bytesOf } from '../dist/runtime/byte-text.js';
import { wasmText } from '../dist/runtime/prebuilt.js';

writeFileSync(new URL('../dist/core.wasm', import.meta.url), bytesOf(wasmText));
