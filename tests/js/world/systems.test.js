import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { collectErrors } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: { 'unit.moved': { entityId: 'entity' } },
  components: { Health: { hp: 'i32' }, Frozen: {} },
});
const query = { required: ['Health'], excluded: ['Frozen'] };

const systemWith = (options, hooks) => Object.assign(new System(options), hooks);

/** Writes down each hook as it runs, with the hit points that it can see. */
class Witness extends System {
  calls = [];

  constructor() {
    super({ name: 'witness', query });
  }
  onInitialize() {
    this.calls.push('initialize');
  }
  onUpdate(dt) {
    this.calls.push(`update ${dt}`);
  }
  onShutdown() {
    this.calls.push('shutdown');
  }
  onEntityAdded(entity) {
    this.calls.push(`added ${this.world.get(entity, 'Health')?.hp}`);
  }
  onEntityRemoved(entity) {
    this.calls.push(`removed ${this.world.get(entity, 'Health')?.hp}`);
  }
}

await describeCores((createWorld) => {
  test('a system is initialised when added, updated each tick, and shut down when removed', () => {
    const witness = new Witness();
    const world = createWorld({ schema, systems: [witness], step: 0.25 });
    assert.equal(world.getSystem('witness'), witness);
    world.tick();
    world.removeSystem(witness);
    world.tick();
    assert.deepEqual(witness.calls, ['initialize', 'update 0.25', 'shutdown']);
    assert.equal(world.getSystem('witness'), undefined);
  });

  test('entities already in its query are added after onInitialize', () => {
    const world = createWorld({ schema });
    const unit = world.spawn({ Health: { hp: 1 } });
    world.spawn({ Health: { hp: 2 }, Frozen: {} });
    const witness = new Witness();
    world.addSystem(witness);
    assert.deepEqual(witness.calls, ['initialize', 'added 1']);
    assert.deepEqual([...witness.entities], [unit]);
  });

  test('an entity spawned by onInitialize is added once', () => {
    const onEntityAdded = mock.fn();
    const hooks = {
      onEntityAdded,
      onInitialize() {
        this.world.spawn({ Health: {} });
      },
    };
    createWorld({ schema, systems: [systemWith({ name: 'spawner', query }, hooks)] });
    assert.equal(onEntityAdded.mock.callCount(), 1);
  });

  test('entity hooks run before entity.spawned, and after entity.despawned', () => {
    const witness = new Witness();
    const world = createWorld({ schema, systems: [witness] });
    world.listen('entity.*', ({ type }) => witness.calls.push(type));
    world.despawn(world.spawn({ Health: { hp: 9 } }));
    assert.deepEqual(witness.calls.slice(1), [
      'added 9',
      'entity.spawned',
      'entity.despawned',
      'removed 9',
    ]);
  });

  test('entity hooks follow an entity in and out of the query, not its values', () => {
    const witness = new Witness();
    const world = createWorld({ schema, systems: [witness] });
    const unit = world.spawn();
    world.set(unit, 'Health', { hp: 1 });
    world.set(unit, 'Health', { hp: 2 });
    world.set(unit, 'Frozen', {});
    world.remove(unit, 'Frozen');
    world.remove(unit, 'Health');
    world.despawn(unit);
    assert.deepEqual(witness.calls.slice(1), [
      'added 1',
      'removed 2',
      'added 2',
      'removed undefined',
    ]);
  });

  test('a system is never told of a removal without the addition before it', () => {
    const hooks = {
      onEntityAdded(entity) {
        this.world.set(entity, 'Frozen', {});
      },
    };
    const witness = new Witness();
    const systems = [systemWith({ name: 'freezer', query }, hooks), witness];
    const world = createWorld({ schema, systems });
    world.spawn({ Health: { hp: 1 } });
    assert.match(witness.calls.join(), /^initialize(,added 1,removed 1)?$/);
  });

  test('all that a system subscribes ends with it, and nothing else does', () => {
    const world = createWorld({ schema });
    const entityId = world.spawn();
    const [owned, outside] = [mock.fn(), mock.fn()];
    const system = new System({ name: 'ears' });
    world.addSystem(system);
    system.listen('unit.moved', owned);
    system.listenOnce('unit.moved', owned);
    system.listenForEntity('unit.moved', entityId, owned);
    system.eventBus.on('unit.*', owned);
    system.eventBus.onForEntity('unit.moved', entityId, owned);
    world.listen('unit.moved', outside);
    world.emit('unit.moved', { entityId });
    assert.equal(owned.mock.callCount(), 5);

    system.listenOnce('unit.moved', owned);
    world.removeSystem(system);
    world.emit('unit.moved', { entityId });
    assert.deepEqual([owned.mock.callCount(), outside.mock.callCount()], [5, 2]);
    assert.equal(world.getEventBus().listenerCount(), 1);
  });

  test('a system that removes itself in a listener hears no more of that event', () => {
    const system = new System({ name: 'quitter' });
    const world = createWorld({ schema, systems: [system] });
    const second = mock.fn();
    system.listen('unit.moved', () => world.removeSystem(system));
    system.listen('unit.moved', second);
    world.emit('unit.moved', { entityId: 0 });
    assert.equal(second.mock.callCount(), 0);
  });

  test('a disabled system skips its update, and nothing else', () => {
    const witness = new Witness();
    const world = createWorld({ schema, systems: [witness], step: 1 });
    witness.listen('entity.spawned', () => witness.calls.push('heard'));
    witness.enabled = false;
    world.tick();
    world.spawn({ Health: { hp: 1 } });
    witness.enabled = true;
    world.tick();
    assert.deepEqual(witness.calls, ['initialize', 'added 1', 'heard', 'update 1']);
  });

  test('runIf is asked each tick', () => {
    const ticks = [];
    const options = { name: 'alternate', runIf: () => world.tickCount % 2 === 0 };
    const systems = [systemWith(options, { onUpdate: () => ticks.push(world.tickCount) })];
    const world = createWorld({ schema, systems });
    for (let i = 0; i < 5; i++) world.tick();
    assert.deepEqual(ticks, [2, 4]);
  });

  test('what a system throws goes to onError with its name, and the other systems run', () => {
    const { errors, onError } = collectErrors();
    const error = new Error('broken');
    const fail = () => {
      throw error;
    };
    const clumsy = systemWith({ name: 'clumsy' }, { onUpdate: fail });
    const witness = new Witness();
    const world = createWorld({ schema, systems: [clumsy, witness], step: 1, onError });
    clumsy.listen('unit.moved', fail);
    world.tick();
    world.emit('unit.moved', { entityId: 0 });

    assert.deepEqual(witness.calls, ['initialize', 'update 1']);
    assert.deepEqual(
      errors.map((each) => [each.error, each.system, each.event]),
      [
        [error, 'clumsy', undefined],
        [error, 'clumsy', 'unit.moved'],
      ],
    );
  });

  test('a removed system can be added again, but not to two worlds at once', () => {
    const witness = new Witness();
    const [first, second] = [createWorld({ schema, systems: [witness] }), createWorld({ schema })];
    assertFails(() => second.addSystem(witness), 'INVALID_ARGUMENT', 'witness');
    first.removeSystem(witness);
    second.addSystem(witness);
    assert.deepEqual(witness.calls, ['initialize', 'shutdown', 'initialize']);
    assert.equal(witness.world, second);
  });

  test('dispose shuts systems down, last added first, and later calls are refused', () => {
    const order = [];
    const systems = ['a', 'b'].map((name) =>
      systemWith({ name }, { onShutdown: () => order.push(name) }),
    );
    const world = createWorld({ schema, systems });
    const stop = world.listen('unit.moved', () => {});
    world.dispose();
    world.dispose();
    stop();

    assert.deepEqual(order, ['b', 'a']);
    assertFails(() => world.tick(), 'DISPOSED');
    assertFails(() => world.spawn(), 'DISPOSED');
    assertFails(() => world.emit('unit.moved', { entityId: 0 }), 'DISPOSED');
  });
});
