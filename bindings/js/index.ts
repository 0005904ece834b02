/**
 * Schemas, worlds, the event bus, entities and systems. Start with {@link defineSchema} and
 * {@link createWorld}.
 *
 * @module tickwire
 */

export { byReference, defineSchema } from './runtime/define-schema.js';
export { TickwireError } from './runtime/error.js';
export { createWorld } from './runtime/prebuilt-world.js';
export { System } from './runtime/system.js';

export type { ErrorContext } from './runtime/boundary.js';
export type { Checkpoint } from './runtime/checkpoint.js';
export type { WorldOptions } from './runtime/create-world.js';
export type { SourceLocation } from './runtime/error.js';
export type { EventBus, ListenOptions } from './runtime/event-bus.js';
export type { EventInfo, Phase } from './runtime/event.js';
export type { Handler, RaisedEvent } from './runtime/handler.js';
export type { Migrations } from './runtime/migrate.js';
/** The `code` of a {@link TickwireError}. The manual's page on errors gives the meaning of each. */
export type { ErrorCode } from './runtime/prebuilt.js';
export type { Chunk, Query, QueryOptions } from './runtime/query.js';
export type { Reader, ReaderOptions } from './runtime/reader.js';
export type {
  Component,
  Entity,
  EventName,
  Payload,
  Question,
  Resource,
  Schema,
} from './runtime/schema.js';
export type { Unsubscribe } from './runtime/subscription.js';
export type { Stage, SystemOptions } from './runtime/system.js';
export type { Changes, Tracker } from './runtime/tracker.js';
export type { World } from './runtime/world.js';
export type { Writer } from './runtime/writer.js';
