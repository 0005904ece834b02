export { connect } from './connect.js';
export { serve } from './serve.js';

export type { WorkerBus } from './worker-bus.js';
