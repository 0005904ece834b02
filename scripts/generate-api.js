// Turns each TW_EXPORT in src/wasm/ into a TypeScript signature.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './processes.js';

export const apiPath = join(root, 'bindings/js/runtime/api.generated.ts');

const folder = join(root, 'src/wasm');
const read = (name) => readFileSync(join(folder, name), 'utf8');

function typeOf(declaration, bool) {
  if (declaration.includes('*')) return 'Address';
  return { void: 'void', bool }[declaration.split(' ')[0]] ?? 'number';
}

function signature(text) {
  const [result, name, ...parameters] = text.split(/,\s*/);
  const typed = parameters.map((each) => `${/\w+$/.exec(each)}: ${typeOf(each, 'boolean')}`);
  return `  ${name}(${typed.join(', ')}): ${typeOf(result, '0 | 1')};\n`;
}

/** The text that the file at `apiPath` should have. */
export function generateApi() {
  const sources = readdirSync(folder).filter((name) => name.endsWith('.c'));
  const exported = sources
    .sort()
    .flatMap((name) => [...read(name).matchAll(/^TW_EXPORT\((.*?)\)/gms)]);
  return `// Generated from src/wasm/ by \`npm run build:core\`. Do not edit.

export const ABI = ${/TW_ABI = (\d+)/.exec(read('host.h'))[1]};

/** A place in the world's memory. 0 is none. */
export type Address = number;

/** The exports, without their \`tw_js_\` prefix and their first argument, the world. */
export interface Api {
${exported.map(([, text]) => signature(text)).join('')}}
`;
}
