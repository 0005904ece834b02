import { emitInC, listenInC, totalsInC } from '../../workloads/hits/c-world.js';

listenInC();

export { emitInC as run, totalsInC as result };
