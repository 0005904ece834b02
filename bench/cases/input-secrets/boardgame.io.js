// Its server sends each view as JSON, which is the counterpart of a log's bytes.
import { sideThat } from '../../workloads/cards/boardgame.io.js';
import { INPUTS } from './case.js';

export const { run, result } = sideThat(JSON.stringify, INPUTS);
