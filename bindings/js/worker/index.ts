/**
 * A world in a Worker, with its bus on the page.
 *
 * @module tickwire/worker
 */

export { connect } from './connect.js';
export { serve } from './serve.js';

export type { WorkerBus } from './worker-bus.js';
