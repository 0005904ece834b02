import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { trace } from 'tickwire/debug';
import { GenerativeSimulation, Playback, record, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeFarms, plant } from '../support/farm.js';

const builds = ['plain', 'faster', 'fragile', 'reshaped', 'barren'];

await describeFarms(builds, ({ plain, faster, fragile, reshaped, barren }) => {
  test('the state goes on under the new rules, and C’s statics start afresh', () => {
    const { world, crop, run, height } = plant(plain);
    const restores = hear(world, 'world.restored');
    for (let i = 0; i < 2; i++) world.emit('crop.harvest', { entityId: crop });
    run(3);
    world.getEventBus().post('crop.harvest', { entityId: crop }, { delay: 2 });
    const before = world.snapshot();
    world.reload(faster);
    assert.deepEqual([world.snapshot(), restores.length], [before, 1]);
    run(1);
    assert.deepEqual([height(), world.resource('Barn').harvests], [13, 2]);
    run(2);
    assert.equal(world.resource('Barn').harvests, 1);
  });

  test('a game that is reloaded before every tick plays as one that never is', () => {
    const play = (between) => {
      const log = [];
      const schema = defineSchema({ components: { Label: { text: 'string' } } });
      const { world, crop } = plant(plain, { schema, seed: 5 });
      const farmer = new System({ name: 'farmer', query: { required: ['Crop'] } });
      farmer.onInitialize = () => {
        log.push('initialised');
        farmer.harvests = farmer.reader('crop.harvested');
        farmer.listen('crop.harvested', () => log.push('system'));
        farmer.handle('crop.harvest', {
          raised: (event) => world.tickCount % 5 > 0 || event.prevent('Sunday'),
        });
      };
      farmer.onEntityAdded = (entity) => {
        log.push(`added ${entity}`);
        farmer.listenForEntity('crop.harvested', entity, () => log.push(`own ${entity}`));
      };
      farmer.onEntityRemoved = (entity) => log.push(`removed ${entity}`);
      farmer.onUpdate = () => {
        log.push([...farmer.entities].length, [...farmer.harvests.read()].length);
        if (world.random.int(0, 2) === 0) world.spawn({ Crop: {}, Label: { text: 'sown' } });
      };
      world.listen('crop.*', ({ type }) => log.push(type));
      world.addSystem(farmer);
      world.getEventBus().once('crop.harvested', () => log.push('once'));
      world.getEventBus().onForEntity('crop.harvested', crop, ({ amount }) => log.push(amount));
      const crops = world.query({ required: ['Crop'] });
      for (let tick = 0; tick < 30; tick++) {
        between(world);
        world.tick();
        const all = [...crops];
        log.push(world.emit('crop.harvest', { entityId: all[tick % all.length] }));
        if (tick % 7 === 6) world.despawn(all.at(-1));
        world.setResource('Barn', { harvests: 0 }); // it comes from a static
        log.push(world.hash());
      }
      return log;
    };
    assert.deepEqual(
      play((world) => world.reload(plain)),
      play(() => {}),
    );
  });

  test('what was subscribed or switched before can be ended or switched back after', () => {
    const { world, crop, run, height } = plant(plain);
    const heard = [];
    const stops = [
      world.listen('crop.harvested', () => heard.push('listener')),
      world.handle('crop.harvest', { raised: () => void heard.push('handler') }),
    ];
    const growth = world.getSystem('growth');
    growth.enabled = false;
    world.timeScale = 2;
    world.reload(faster);
    run(1);
    assert.deepEqual([height(), growth.enabled, world.timeScale], [0, false, 2]);
    growth.enabled = true;
    run(1);
    assert.equal(height(), 10);
    world.emit('crop.harvest', { entityId: crop });
    for (const stop of stops) stop();
    world.emit('crop.harvest', { entityId: crop });
    assert.deepEqual(heard, ['handler', 'listener']);
  });

  test('readers, trackers and traces go on', () => {
    const { world, crop, run } = plant(plain);
    const [reader, tracker] = [
      world.reader('crop.harvested'),
      world.query({ required: ['Crop'] }).tracker(),
    ];
    const traced = trace(world);
    tracker.read();
    world.reload(reshaped);
    run(2);
    assert.deepEqual([...tracker.read().changed], [crop]);
    world.emit('crop.harvest', { entityId: crop });
    assert.deepEqual([...reader.read()], [{ entityId: crop, amount: 2 }]);
    assert.equal(traced.events().at(-1).type, 'crop.harvested');
  });

  test('a new field starts at zero, and a lost component needs a migration', () => {
    const { world, crop, run } = plant(plain);
    world.set(crop, 'Weed', { size: 3 });
    run(4);
    assertFails(() => world.reload(reshaped), 'SCHEMA_MISMATCH', 'Weed');
    world.reload(reshaped, { migrate: { Weed: null } });
    assert.deepEqual(world.get(crop, 'Crop'), { water: 0, height: 4 });
    assertFails(() => world.get(crop, 'Weed'), 'UNKNOWN_NAME');
  });

  test('a reload that fails leaves the old game running, and nobody hears of it', () => {
    const { world, crop, run, height } = plant(plain);
    const [harvests, restores] = [hear(world, 'crop.harvested'), hear(world, 'world.restored')];
    const weeding = new System({ name: 'weeding', query: { required: ['Weed'] } });
    weeding.onUpdate = () => harvests.push([...weeding.entities].length);
    world.addSystem(weeding);
    assertFails(() => world.reload(reshaped), 'UNKNOWN_NAME', 'weeding', 'Weed');
    assertFails(() => world.reload(barren), 'TRAPPED');
    assertFails(() => world.reload('./game.js'), 'INVALID_ARGUMENT', 'module');
    world.getEventBus().once('ui.clicked', () => world.reload(faster));
    assertFails(() => world.emit('ui.clicked'), 'REENTRANT_CALL', 'reload');
    run(1);
    assert.equal(height(), 1);
    world.emit('crop.harvest', { entityId: crop });
    assert.deepEqual([harvests, restores], [[0, { entityId: crop, amount: 1 }], []]);
  });

  test('a world that has trapped goes on with mended rules', () => {
    const { world, crop, run, height } = plant(fragile);
    const harvests = hear(world, 'crop.harvested');
    let updates = 0;
    world.addSystem(Object.assign(new System({ name: 'count' }), { onUpdate: () => updates++ }));
    assertFails(() => run(300), 'TRAPPED', 'growth');
    world.reload(plain);
    run(2);
    assert.deepEqual([height(), updates], [201, 201]);
    world.emit('crop.harvest', { entityId: crop });
    assert.equal(harvests.length, 1);
  });

  test('an input that trapped is undone, and its simulation goes on', () => {
    const { world, crop, height } = plant(fragile);
    world.setField(crop, 'Crop', 'height', 150);
    const game = new GenerativeSimulation(world);
    const harvest = () => game.input('crop.harvest', { entityId: crop });
    assertFails(harvest, 'TRAPPED');
    world.reload(plain);
    assert.equal(height(), 150);
    const view = new RegenerativeSimulation(plain.createWorld(), world.snapshot());
    view.world.reload(faster);
    view.replay(harvest().log);
    assert.equal(view.world.resource('Barn').stock, 150);
  });

  test('a recorder starts again, and a playback and old checkpoints are refused', () => {
    const { world, run } = plant(plain);
    const checkpoint = world.checkpoint();
    const recorder = record(world);
    run(5);
    world.reload(faster);
    run(5);
    const playback = new Playback(faster.createWorld(), recorder.finish());
    assert.deepEqual([playback.firstTick, playback.verify()], [5, undefined]);
    assertFails(() => playback.world.reload(plain), 'WRONG_MODE', 'playback');
    assertFails(() => world.rewind(checkpoint), 'WRONG_MODE', 'reload');
    world.dispose();
    assertFails(() => world.reload(plain), 'DISPOSED');
  });
});
