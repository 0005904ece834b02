export { trace } from './trace.js';

export type { SubscriptionInfo } from './subscriptions.js';
export type { SystemTime } from './system-times.js';
export type { Trace, TracedEvent, TraceOptions } from './trace.js';
export type { TraceWarning } from './warnings.js';
