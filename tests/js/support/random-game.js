// A game whose rules are drawn from a seed. Each is a list of actions, which take their own choices
// from `draw`: the world's random numbers, unless a test wants rules that cannot be run again.
import { createWorld, defineSchema, System } from 'tickwire';

const EVENTS = ['a.happened', 'b.happened', 'c.happened'];
const COMPONENTS = ['Body', 'Label', 'Mark'];
const payload = { entityId: 'entity', n: 'i32', words: 'string[]' };

export const schema = defineSchema({
  events: {
    'a.happened': payload,
    'b.happened': { $extends: 'a.happened' },
    'c.happened': payload,
  },
  requests: { 'turn.play': { ...payload }, 'turn.pick': { n: 'i32' } },
  questions: { 'world.weight': { total: 'f64', cheat: 'bool' } },
  components: {
    Body: { x: 'f32', hp: 'i16', big: 'f64', on: 'bool' },
    Label: { text: 'string', path: [{ name: 'string', at: 'u8[2]' }], bonus: 'i32?' },
    Mark: {},
  },
  resources: { Diary: { count: 'u32', lines: 'string[]' } },
});

export function chooser(seed) {
  const { random } = createWorld({ seed, memory: 2 << 20 });
  return (count) => random.int(0, count - 1);
}

/** The things that a rule can do, by name. `draw(n)` gives an integer below n. */
export function actionsOf(world, draw) {
  const bus = world.getEventBus();
  const [all, bodies] = [world.query(), world.query({ required: ['Body'] })];
  const pick = (items) => items[draw(items.length)];
  const some = (make) => Array.from({ length: draw(3) }, make);
  const word = () => 'é'.repeat(draw(20));
  const values = {
    Body: () => ({ x: draw(100) / 7, hp: draw(5), big: -draw(2), on: draw(2) === 1 }),
    Label: () => ({
      text: word(),
      path: some(() => ({ name: word(), at: [draw(3), 1] })),
      bonus: pick([undefined, 0, 1]),
    }),
    Mark: () => ({}),
  };
  const withEntity = (act) => () => all.size > 0 && act(pick([...all]));
  const data = (entityId) => ({ entityId, n: draw(3), words: some(word) });
  const spawn = () => {
    const names = COMPONENTS.filter(() => draw(3) > 0);
    world.spawn(Object.fromEntries(names.map((name) => [name, values[name]()])));
  };
  const change = (entity, name = pick(COMPONENTS)) => world.set(entity, name, values[name]());
  const emit = (entity) => bus.emit(pick(EVENTS), data(entity));
  const inLoop = [
    (entity) => world.despawn(entity),
    (entity) => world.remove(entity, pick(COMPONENTS)),
    change,
    emit,
    spawn,
  ];
  return {
    spawn: () => all.size < 30 && [spawn(), spawn()],
    despawn: withEntity((entity) => world.despawn(entity)),
    set: withEntity(change),
    remove: withEntity((entity) => world.remove(entity, pick(COMPONENTS))),
    write: () => world.setResource('Diary', { count: draw(9), lines: some(word) }),
    emit: withEntity(emit),
    post: withEntity((entity) => bus.post(pick(EVENTS), data(entity), { delay: draw(3) })),
    emitChanged: withEntity((entity) =>
      bus.emitChanged(pick(EVENTS), data(entity), { perEntity: draw(2) === 1 }),
    ),
    ask: () => world.setResource('Diary', { count: world.ask('world.weight').total & 0xff }),
    loop: () =>
      bodies.chunks(({ count, entities, Body }) => {
        for (let i = 0; i < count; i++) {
          Body.x[i] += draw(3);
          if (entities[i] && draw(8) === 0) pick(inLoop)(entities[i]);
          Body.hp[i] ^= 1;
        }
      }),
  };
}

/**
 * Adds the rules of `seed`, with `more` among their actions. Once `fuse.left` actions have run, if
 * that is set, the next throws.
 */
export function addRandomRules(
  world,
  seed,
  draw = (count) => world.random.int(0, count - 1),
  more = [],
) {
  const choose = chooser(seed);
  const actions = [...Object.values(actionsOf(world, draw)), ...more];
  const fuse = { left: Infinity };
  let depth = 0;
  const rule = (most) => {
    const steps = Array.from({ length: 1 + choose(most) }, () => actions[choose(actions.length)]);
    return () => {
      if (depth >= 2) return;
      depth++;
      try {
        for (const step of steps) {
          if (fuse.left-- === 0) throw new Error('The fuse has blown');
          step();
        }
      } finally {
        depth--;
      }
    };
  };

  const system = new System({ name: 'rules', query: { required: ['Body'], excluded: ['Mark'] } });
  const [update, onRead, onKey] = [rule(4), rule(2), rule(2)];
  const members = new Map();
  system.onEntityAdded = (entity) => {
    members.set(entity, system.listenForEntity('c.happened', entity, onKey));
    world.setResource('Diary', { count: entity });
  };
  system.onEntityRemoved = (entity) => {
    members.get(entity)();
    members.delete(entity);
  };
  system.onUpdate = () => {
    for (const reader of readers) if (draw(2) && reader.read().length % 2) onRead();
    update();
  };
  world.addSystem(system);
  const readers = [system.reader(EVENTS), system.reader('a.happened', { mode: 'lastTick' })];

  const turn = rule(8);
  system.handle('turn.play', { apply: () => [actions[0](), readers[0].read(), turn()] });
  for (const name of [...EVENTS, 'turn.play']) {
    system.handle(name, {
      raised(event) {
        if (draw(6) === 0) event.prevent('vetoed');
        else if (draw(2)) event.data.words.push(`${event.id}`);
      },
    });
    system.handle(name, { [['raised', 'confirmed', 'applied'][choose(3)]]: rule(2) });
  }
  system.handle('a.happened', { apply: rule(3) });
  system.listen(['entity.spawned', 'entity.despawned', 'c.happened'][choose(3)], rule(1));
  system.handle('world.weight', {
    apply({ data }) {
      for (const entity of system.entities) data.total += world.getField(entity, 'Body', 'hp');
      if (data.cheat) update();
    },
  });
  return { fuse, members, system };
}
