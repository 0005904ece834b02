import { STEP } from '../../workloads/moving/moving.js';
import { sideOf } from '../../workloads/moving/tickwire-side.js';
import { createWorld } from './build/module.js';

export const { run, result } = sideOf(createWorld({ step: STEP }));
