// A case is a folder of bench/cases/. docs/performance.md says what goes in one.
import { readdirSync } from 'node:fs';

const folder = new URL('../cases/', import.meta.url);

export const caseNames = readdirSync(folder, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name)
  .sort();

export async function loadCase(name) {
  const { default: spec } = await import(new URL(`${name}/case.js`, folder));
  return { name, ...spec };
}

export const loadSide = (name, side) => import(new URL(`${name}/${side}.js`, folder));

export const sidesOf = ({ peers, alsoShow = [] }) => ['tickwire', ...peers, ...alsoShow];
