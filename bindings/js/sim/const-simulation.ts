import type { QueryOptions } from '../runtime/query.js';
import type { ComponentName, Entity, Schema } from '../runtime/schema.js';
import type { Bytes } from '../runtime/state.js';
import { coreOf, type World } from '../runtime/world.js';

/** A query that lends no columns. */
export interface ConstQuery extends Iterable<Entity> {
  readonly size: number;
  has(entity: Entity): boolean;
}

/** state + question = state. Give one to code that may look but not touch, such as an AI. */
export class ConstSimulation<S extends Schema = Schema> {
  readonly ask: World<S>['ask'];
  readonly isAlive: World<S>['isAlive'];
  readonly has: World<S>['has'];
  readonly get: World<S>['get'];
  readonly getField: World<S>['getField'];
  readonly resource: World<S>['resource'];
  readonly snapshot: World<S>['snapshot'];
  readonly hash: World<S>['hash'];

  constructor(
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

  get tickCount(): number {
    return this.world.tickCount;
  }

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
