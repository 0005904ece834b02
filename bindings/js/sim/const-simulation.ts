import type { QueryOptions } from '../runtime/query.js';
import type { ComponentName, Entity, Schema } from '../runtime/schema.js';
import type { Bytes } from '../runtime/state.js';
import { coreOf, type World } from '../runtime/world.js';

/** A live query that lends no columns. Iterate it for its entities. */
export interface ConstQuery extends Iterable<Entity> {
  /** How many entities match now. */
  readonly size: number;
  /** Whether an entity matches now. */
  has(entity: Entity): boolean;
}

/**
 * The calls of a world that change nothing: state + question = state. Give one to code that may
 * look but not touch, such as an AI. It neither copies nor locks the world.
 */
export class ConstSimulation<S extends Schema = Schema> {
  /** As {@link World.ask}. */
  readonly ask: World<S>['ask'];
  /** As {@link World.isAlive}. */
  readonly isAlive: World<S>['isAlive'];
  /** As {@link World.has}. */
  readonly has: World<S>['has'];
  /** As {@link World.get}. */
  readonly get: World<S>['get'];
  /** As {@link World.getField}. */
  readonly getField: World<S>['getField'];
  /** As {@link World.resource}. */
  readonly resource: World<S>['resource'];
  /** As {@link World.snapshot}. */
  readonly snapshot: World<S>['snapshot'];
  /** As {@link World.hash}. */
  readonly hash: World<S>['hash'];

  /**
   * Restores `state`, a snapshot, into the world if it is given. To keep a game as it is, use a
   * second world.
   */
  constructor(
    /** The world that it reads. */
    readonly world: World<S>,
    state?: Bytes,
  ) {
    coreOf(world);
    if (state !== undefined) world.restore(state);
    this.ask = world.ask.bind(world);
    this.isAlive = world.isAlive.bind(world);
    this.has = world.has.bind(world);
    this.get = world.get.bind(world);
    this.getField = world.getField.bind(world);
    this.resource = world.resource.bind(world);
    this.snapshot = world.snapshot.bind(world);
    this.hash = world.hash.bind(world);
  }

  /** How many ticks have begun. */
  get tickCount(): number {
    return this.world.tickCount;
  }

  /** As {@link World.query}, with no columns. */
  query(options?: QueryOptions<ComponentName<S>>): ConstQuery {
    const query = this.world.query(options);
    return {
      get size() {
        return query.size;
      },
      has: (entity) => query.has(entity),
      [Symbol.iterator]: () => query[Symbol.iterator](),
    };
  }
}
