import { describe } from 'node:test';
import { loadModule, toolchains } from './modules.js';
import { fixture } from './suites.js';

export const farmSource = (name) => fixture(`farm/${name}.c`);

/** Calls `defineTests` with the named builds of the farm, once for each toolchain. */
export async function describeFarms(names, defineTests) {
  for (const toolchain of toolchains) {
    const farms = {};
    for (const name of names) farms[name] = await loadModule(farmSource(name), toolchain);
    describe(toolchain, () => defineTests(farms, toolchain));
  }
}

export function plant(module, options) {
  const world = module.createWorld({ onError: 'throw', ...options });
  const crop = world.spawn({ Crop: { height: 0 } });
  const run = (ticks) => {
    for (let i = 0; i < ticks; i++) world.tick();
  };
  return { world, crop, run, height: () => world.getField(crop, 'Crop', 'height') };
}
