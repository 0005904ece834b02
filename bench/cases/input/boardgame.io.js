import { orderAt } from '../../workloads/orders/orders.js';
import { move, START } from '../../workloads/orders/reducer.js';
import { INPUTS } from './case.js';

let state = START;
let played = 0;
let logs = 0;

export function run() {
  for (let i = 0; i < INPUTS; i++, played++) {
    state = move(state, played & 7, orderAt(played));
    logs += state.deltalog.length;
  }
}

export const result = () => ({ logs, units: state.G.units });
