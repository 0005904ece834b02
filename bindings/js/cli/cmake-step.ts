// What tickwire_add_module() runs after linking.
import { readFile } from 'node:fs/promises';
import { reportErrors } from './cli-error.js';
import { writeModule } from './write-module.js';

const [wasm, name, directory] = process.argv.slice(2);
await reportErrors(async () => writeModule(await readFile(wasm), name, directory));
