import { emitInC, listenInC, totalsInC } from '../../workloads/mix/c-world.js';

listenInC();

export { emitInC as run, totalsInC as result };
