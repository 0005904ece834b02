export const spawnUnits = (world, ...hps) => hps.map((hp) => world.spawn({ Health: { hp } }));

export const sorted = (entities) => [...entities].sort((a, b) => a - b);

/** For comparing two worlds, or one world at two times. */
export const stateOf = (world) => ({ hash: world.hash(), snapshot: world.snapshot() });

/** Changes every part of a skirmish's state, in a way that depends on `n`. */
export function playRound(world, n) {
  const bus = world.getEventBus();
  const [first, second] = spawnUnits(world, n, world.random.int(1, 1000));
  world.set(second, 'Name', { text: 'é'.repeat(n * 50), tags: [`${n}`] });
  world.despawn(first);
  world.setResource('Score', { total: n });
  bus.emitChanged('score.changed', { score: n });
  bus.post('ability.used', { name: `${n}`, tags: [] }, { delay: 2 });
  world.tick();
}
