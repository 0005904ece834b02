import assert from 'node:assert/strict';
import { nameAt } from '../../../dist/runtime/heap.js';
import { coreOf } from '../../../dist/runtime/world.js';

/** Throws if one of the core's invariants is broken. The module must export `tw_js_validate`. */
export function validate(world) {
  const { api, heap } = coreOf(world);
  assert.equal(nameAt(heap, api.validate()), undefined);
}
