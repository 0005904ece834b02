import { buildModules } from '../modules.js';
import { output } from '../programs.js';
import { V8_FLAGS } from '../sample.js';

export const version = () => `Node ${process.versions.node}`;

export const build = buildModules;

export function runSide(source, plan) {
  const args = ['bench/harness/engines/node-side.js', source, JSON.stringify(plan)];
  // Peers drop their development checks in production.
  const env = { ...process.env, NODE_ENV: 'production' };
  return output(process.execPath, [...V8_FLAGS[plan.meter], ...args], { env });
}
