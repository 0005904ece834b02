/**
 * Traces of events and their causes, and the inspector that shows them on a page.
 *
 * @module tickwire/debug
 */

export { defineInspector } from './inspector/element.js';
export { trace } from './trace.js';

export type { InspectorElement } from './inspector/element.js';
export type { SubscriptionInfo } from './subscriptions.js';
export type { SystemTime } from './system-times.js';
export type { Trace, TracedEvent, TraceOptions } from './trace.js';
export type { TraceWarning } from './warnings.js';
