// The views stay objects, which share nearly all that they hold with the state.
import { sideThat } from '../../workloads/cards/boardgame.io.js';
import { INPUTS } from './case.js';

export const { run, result } = sideThat((view) => view.deltalog, INPUTS);
