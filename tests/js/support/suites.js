import assert from 'node:assert/strict';
import { afterEach, describe } from 'node:test';
import * as prebuilt from 'tickwire';
import { loadModule, toolchains } from './modules.js';

export const fixture = (name) => new URL(`../fixtures/${name}`, import.meta.url);
export const bridge = fixture('bridge.c');
const emptyModule = new URL('../../../src/empty_module.c', import.meta.url);

/**
 * Defines a suite for one module. A world catches what its callbacks throw, failed assertions
 * included, so any error that a test does not take with its own `onError` fails that test.
 */
function describeModule(title, module, defineTests) {
  describe(title, () => {
    const unexpected = [];
    const onError = (error) => unexpected.push(error);
    afterEach(() => assert.deepEqual(unexpected.splice(0), []));
    defineTests((options) => module.createWorld({ onError, ...options }), module);
  });
}

/** Calls `defineTests(createWorld, module)` for a C source as each toolchain builds it. */
export async function describeBuilds(source, defineTests) {
  const modules = await Promise.all(toolchains.map((each) => loadModule(source, each)));
  modules.forEach((module, i) => describeModule(toolchains[i], module, defineTests));
}

/** Calls `defineTests(createWorld)` for the prebuilt core and for each toolchain's build of it. */
export async function describeCores(defineTests) {
  await describeBuilds(emptyModule, defineTests);
  describeModule('prebuilt', prebuilt, defineTests);
}
