// Rewinds in a world that generates logs, is being recorded, or plays a recording back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GenerativeSimulation, Playback, record, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { addCombat, addSystem, hp, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';
import { spawnUnits, stateOf } from '../support/units.js';

await describeCores((createWorld) => {
  function startGame() {
    const world = createWorld({ schema });
    addCombat(world);
    const [entityId] = spawnUnits(world, 1000);
    const attack = (damage) => ['unit.attack', { entityId, amount: damage + 1 }];
    const play = (...damages) => {
      for (const damage of damages) {
        world.emit(...attack(damage));
        world.tick();
      }
    };
    return { world, entityId, attack, play };
  }

  /** Asserts that the recording verifies, and that its ticks end with these hit points. */
  function assertRecorded(recording, hps) {
    const { world, entityId } = startGame();
    const playback = new Playback(world, recording);
    const played = [];
    while (playback.step()) played.push(hp(world, entityId));
    assert.deepEqual([played, playback.verify()], [hps, undefined]);
  }

  test('the next log follows from the rewound state', () => {
    const { world, entityId, attack } = startGame();
    const sim = new GenerativeSimulation(world);
    const view = new RegenerativeSimulation(createWorld({ schema }), world.snapshot());
    view.replay(sim.input(...attack(1)).log);
    const saved = world.checkpoint();
    sim.input(...attack(10));
    sim.tick();
    world.setResource('Score', { total: 99 });
    world.rewind(saved);
    view.replay(sim.input(...attack(100)).log);
    view.replay(sim.tick().log);
    assert.deepEqual([view.world.hash(), hp(view.world, entityId)], [world.hash(), 899]);
  });

  test('changes that were waiting for a log at the checkpoint are in the next one', () => {
    const { world, attack } = startGame();
    const sim = new GenerativeSimulation(world);
    const view = new RegenerativeSimulation(createWorld({ schema }), world.snapshot());
    world.setResource('Score', { total: 5 });
    const saved = world.checkpoint();
    sim.input(...attack(1));
    world.rewind(saved);
    view.replay(sim.input(...attack(2)).log);
    assert.deepEqual([view.world.hash(), view.world.resource('Score').total], [world.hash(), 5]);
  });

  test('an input that is given again after a rewind has the same outcome as its preview', () => {
    const { world, attack } = startGame();
    const sim = new GenerativeSimulation(world);
    const saved = world.checkpoint();
    const outcome = sim.input(...attack(3));
    world.rewind(saved);
    assert.deepEqual([sim.preview(...attack(3)), sim.input(...attack(3))], [outcome, outcome]);
  });

  test('a rewind drops the abandoned future from the recording', () => {
    const { world, attack, play } = startGame();
    const recorder = record(world);
    play(1, 2);
    world.emit(...attack(4));
    const saved = world.checkpoint();
    for (let round = 0; round < 3; round++) {
      play(100, 100);
      world.setResource('Score', { total: 99 });
      play(100);
      world.emit(...attack(100));
      world.rewind(saved);
    }
    play(8, 16);
    const recording = recorder.finish();
    assertRecorded(recording, [999, 997, 985, 969]);
  });

  test('a rewind to an abandoned future puts that future back in the recording', () => {
    const { world, play } = startGame();
    const recorder = record(world);
    play(1);
    const early = world.checkpoint();
    play(2, 4);
    const late = world.checkpoint();
    world.rewind(early);
    play(100, 100, 100);
    world.rewind(late);
    play(8);
    assertRecorded(recorder.finish(), [999, 997, 993, 985]);
  });

  test('a checkpoint from before the recording began is refused, and the recording goes on', () => {
    const { world, play } = startGame();
    const unrecorded = world.checkpoint();
    const earlier = record(world);
    const ofEarlier = world.checkpoint();
    earlier.finish();
    const recorder = record(world);
    play(1);
    const before = stateOf(world);
    for (const saved of [unrecorded, ofEarlier])
      assertFails(() => world.rewind(saved), 'WRONG_MODE');
    assert.deepEqual(stateOf(world), before);
    play(2);
    assertRecorded(recorder.finish(), [999, 997]);
  });

  test('a checkpoint from before a playback is refused until that is closed', () => {
    const recorded = startGame();
    const recorder = record(recorded.world);
    recorded.play(1, 2, 4);
    const { world, entityId, play } = startGame();
    play(500);
    const saved = world.checkpoint();
    const playback = new Playback(world, recorder.finish());
    playback.seek(2);
    assertFails(() => world.rewind(saved), 'WRONG_MODE');
    assert.deepEqual([playback.tick, hp(world, entityId)], [2, 997]);
    assert.equal(playback.verify(), undefined);
    playback.close();
    world.rewind(saved);
    play(1);
    assert.equal(hp(world, entityId), 499);
  });

  test('a seek puts back what a system keeps through onCheckpoint and onRewind', () => {
    const startCounting = () => {
      const world = createWorld({ schema });
      let total = 0;
      addSystem(world, {
        onUpdate: () => world.setResource('Score', { total: ++total }),
        onCheckpoint: () => total,
        onRewind: (value) => (total = value),
      });
      return world;
    };
    const recorded = startCounting();
    const recorder = record(recorded);
    for (let i = 0; i < 20; i++) recorded.tick();
    const playback = new Playback(startCounting(), recorder.finish());
    for (const tick of [15, 3, 20, 0, 7]) {
      playback.seek(tick);
      assert.equal(playback.world.resource('Score').total, tick);
    }
  });
});
