// What tickwire_add_module() runs after linking.
import { readFile } from 'node:fs/promises';
import { reportErrors } from './cli-error.js';
import { wrapModule } from './wrap-module.js';
import { writeModule } from './write-module.js';

const [linked, name, directory] = process.argv.slice(2);
await reportErrors(async () => {
  const wasm = await readFile(linked);
  await writeModule({ wasm, ...wrapModule(wasm, name) }, name, directory);
});
