import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { assertError, assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: { 'note.written': { text: 'string' } },
  components: { Note: { text: 'string' }, Position: { x: 'f64', y: 'f64' } },
  resources: { Diary: { text: 'string' } },
});
const memory = 4 << 20;

/** Repeats `call` until the world is full, and returns the results of the calls that succeeded. */
function fillWith(call) {
  const results = [];
  try {
    while (results.length < memory) results.push(call(results.length));
  } catch (error) {
    assertError(error, 'OUT_OF_MEMORY', 'memory');
    return results;
  }
  assert.fail('The world never ran out of memory');
}

await describeCores((createWorld) => {
  test('a spawn that finds no memory changes nothing, and despawning makes room', () => {
    const world = createWorld({ schema, memory });
    const query = world.query({ required: ['Position'] });
    const spawned = hear(world, 'entity.spawned');
    const text = 'x'.repeat(500);
    const spawn = (x) => world.spawn({ Position: { x }, Note: { text } });
    const entities = fillWith(spawn);

    assert.ok(entities.length > 1000);
    assert.deepEqual([query.size, spawned.length], [entities.length, entities.length]);
    assert.ok(entities.every((entity, x) => world.getField(entity, 'Position', 'x') === x));
    for (const entity of entities) world.despawn(entity);
    assert.equal(world.get(spawn(0), 'Note').text, text);
  });

  test('a value larger than the memory is refused by every call, and the old one stays', () => {
    const world = createWorld({ schema, memory });
    const bus = world.getEventBus();
    const [small, huge] = [{ text: 'kept' }, { text: 'x'.repeat(memory) }];
    const entity = world.spawn({ Note: small });
    world.setResource('Diary', small);
    bus.emitChanged('note.written', small);
    const heard = hear(world, 'note.written');

    for (const call of [
      () => world.set(entity, 'Note', huge),
      () => world.setResource('Diary', huge),
      () => bus.emit('note.written', huge),
      () => bus.emitChanged('note.written', huge),
      () => bus.post('note.written', huge),
    ]) {
      assertFails(call, 'OUT_OF_MEMORY', 'memory');
    }
    world.tick();
    assert.deepEqual(heard, []);
    assert.deepEqual(
      [world.get(entity, 'Note'), world.resource('Diary'), bus.latest('note.written')],
      [small, small, small],
    );
  });

  test("a world full of a system's listeners still delivers to each", () => {
    const system = new System({ name: 'many' });
    const world = createWorld({ schema, memory, systems: [system] });
    let calls = 0;
    const { length } = fillWith(() => system.listen('note.written', () => calls++));
    assert.equal(world.getEventBus().listenerCount(), length);
    world.emit('note.written', { text: '' });
    assert.equal(calls, length);
  });

  test('a world full of posted events still delivers each', () => {
    const world = createWorld({ schema, memory });
    const heard = hear(world, 'note.written');
    const text = 'x'.repeat(200);
    const { length } = fillWith(() => world.getEventBus().post('note.written', { text }));
    world.tick();
    assert.equal(heard.length, length);
  });

  test('strings that are replaced, delivered or refused give their memory back', () => {
    const world = createWorld({ schema, memory });
    const bus = world.getEventBus();
    const keeper = world.spawn();
    for (let i = 0; i < 200; i++) {
      const note = { text: `${i}`.padEnd(100_000) };
      world.set(keeper, 'Note', note);
      world.remove(world.spawn({ Note: note }), 'Note');
      world.despawn(world.spawn({ Note: note }));
      world.setResource('Diary', note);
      bus.emitChanged('note.written', note);
      bus.post('note.written', note);
      assertFails(() => world.spawn({ Note: note, Position: { x: NaN } }), 'INVALID_VALUE');
      world.tick();
    }
    assert.equal(world.get(keeper, 'Note').text.trim(), '199');
  });

  test('too little memory to start names the option', () => {
    assertFails(() => createWorld({ schema, memory: 1000 }), 'OUT_OF_MEMORY', 'memory');
  });
});
