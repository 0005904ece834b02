// A deterministic game, and all that outside code can do to it.
import { defineSchema, System } from 'tickwire';

export const schema = defineSchema({
  events: {
    'bell.rung': { n: 'i32' },
    'mote.hit': { entityId: 'entity', n: 'i32' },
    'wind.changed': { n: 'i32' },
    'view.moved': { n: 'i32' },
  },
  requests: { 'total.add': { n: 'i32' }, 'coins.drop': { n: 'i32' }, 'gust.toggle': { n: 'i32' } },
  questions: { 'bonus.asked': { n: 'i32' } },
  components: { Mote: { x: 'i32', hp: 'i32' }, Aura: { n: 'i32' } },
  resources: { Tally: { total: 'i32' } },
});

/** The order of these calls shows in the result. */
function mix(world, n) {
  world.setResource('Tally', { total: (world.resource('Tally').total * 3 + n) % 1_000_003 });
}

class Rules extends System {
  onInitialize() {
    const { world } = this;
    this.stops = [
      this.handle('total.add', {
        raised: (event) => event.data.n % 7 === 0 && event.prevent(),
        apply: ({ data }) => mix(world, world.ask('bonus.asked', data).n),
      }),
      this.handle('bonus.asked', { raised: ({ data }) => void (data.n += 2) }),
      this.listen('cheat.used', ({ n }) => mix(world, n)),
      this.listen('mote.hit', ({ entityId, n }) => {
        if (!world.has(entityId, 'Mote')) return;
        world.set(entityId, 'Mote', { hp: (world.get(entityId, 'Mote').x + n) % 100 });
        if (n % 5 === 0) world.set(entityId, 'Aura', { n });
        if (n % 11 === 0) world.despawn(entityId);
      }),
      this.listen('gust.toggle', () => {
        const gust = world.getSystem('gust');
        if (gust) gust.enabled = !gust.enabled;
      }),
      this.listen('entity.despawned', ({ entityId }) => mix(world, entityId % 97)),
    ];
    this.coins = this.reader('coins.drop');
    this.winds = this.reader('wind.changed', { mode: 'lastTick' });
    for (let x = 0; x < 4; x++) world.spawn({ Mote: { x } });
    this.start = world.snapshot();
  }

  onUpdate() {
    const { world } = this;
    this.entities.chunks(({ count, Mote }) => {
      for (let i = 0; i < count; i++) Mote.x[i] += i + 1;
    });
    for (const { n } of this.coins.read()) mix(world, n);
    for (const { n } of this.winds.read()) mix(world, n);
    if (world.tickCount % 5 === 0) world.getEventBus().post('total.add', { n: 2 }, { delay: 1 });
    if (world.tickCount % 7 === 0) world.getEventBus().post('cheat.used', { n: 2 });
    if (world.resource('Tally').total % 23 === 0) world.restore(this.start);
    if (world.random.int(0, 3) === 0) world.spawn({ Mote: { x: world.random.int(0, 99) } });
    world.emit('bell.rung', { n: world.tickCount });
    const [first] = this.entities;
    if (first) world.emit('mote.hit', { entityId: first, n: world.random.int(0, 99) });
  }
}

class Auras extends System {
  stops = new Map();

  onEntityAdded(entity) {
    const stop = this.listen('bell.rung', () => mix(this.world, entity % 89));
    const stopKeyed = this.listenForEntity('mote.hit', entity, () => mix(this.world, 6));
    this.stops.set(entity, [stop, stopKeyed]);
  }

  onEntityRemoved(entity) {
    this.stops.get(entity)?.forEach((stop) => stop());
    this.stops.delete(entity);
  }
}

class Gust extends System {
  onInitialize() {
    this.listen('wind.changed', ({ n }) => mix(this.world, n));
  }

  onUpdate() {
    mix(this.world, this.eventBus.latest('wind.changed')?.n ?? 1);
  }
}

class Tax extends System {
  onUpdate() {
    this.world.emit('total.add', { n: 3 });
  }
}

const SYSTEMS = {
  rules: () => new Rules({ name: 'rules', query: { required: ['Mote'] } }),
  auras: () => new Auras({ name: 'auras', query: { required: ['Aura'] } }),
  gust: () => new Gust({ name: 'gust' }),
  tax: () => Object.assign(new Tax({ name: 'tax' }), { enabled: false }),
};

export const createSystems = () => Object.values(SYSTEMS).map((create) => create());

export const DECLARED = ['total.add', 'coins.drop', 'gust.toggle', 'wind.changed', 'view.moved'];
export const HEARD = [...DECLARED, 'bell.rung', 'mote.hit', 'entity.spawned', 'entity.despawned'];

/** Returns what outside code can do, by name. `below(n)` is its source of chance. */
export function meddlings(world, below) {
  const pick = (items) => items[below(items.length)];
  const bus = world.getEventBus();
  const motes = world.query({ required: ['Mote'] });
  const withMote = (use) => () => motes.count > 0 && use(pick([...motes]));
  const makers = { ...SYSTEMS };
  const names = Object.keys(makers);
  const withSystem = (use) => () => {
    const system = world.getSystem(pick(names));
    if (system) use(system);
  };
  const payload = () => ({ n: below(100) });
  const change = () => mix(world, 5);
  const edit = ({ data }) => void (data.n += 1);
  const snapshots = [world.snapshot()];
  const stops = [];

  return {
    emit: () => world.emit(pick(DECLARED), payload()),
    emitChanged: () => bus.emitChanged(pick(DECLARED), { n: below(3) }),
    post: () => bus.post(pick(DECLARED), payload(), { delay: below(3) }),
    sendColumns: () => world.writer(pick(DECLARED)).sendColumns({ n: [below(100), below(100)] }),
    hit: withMote((entityId) => world.emit('mote.hit', { entityId, ...payload() })),
    emitUndeclared: () => world.emit('cheat.used', payload()),
    postUndeclared: () => bus.post('cheat.used', payload(), { delay: below(3) }),
    ask: () => world.ask('bonus.asked', payload()),
    draw: () => world.random.float(),
    write: withMote((mote) => world.setField(mote, 'Mote', 'x', below(100))),
    writeResource: change,
    spawn: () => world.spawn(below(2) ? { Mote: {} } : { Mote: {}, Aura: {} }),
    despawn: withMote((mote) => world.despawn(mote)),
    addComponent: withMote((mote) => world.set(mote, 'Aura', payload())),
    removeComponent: withMote((mote) => world.remove(mote, 'Aura')),
    loop: () =>
      motes.chunks(({ count, entities, Mote }) => {
        for (let i = 0; i < Math.min(count, 3); i++) {
          if (!below(3)) Mote.x[i] += 1;
          if (below(2) && entities[i])
            world.emit('mote.hit', { entityId: entities[i], ...payload() });
          if (!below(6)) Mote.hp[i] += 1;
        }
      }),
    readCursor: () => world.getSystem('rules')?.coins.read(),
    readLastTick: () => world.getSystem('rules')?.winds.read(),
    closeCursor: () => world.getSystem('rules')?.coins.close(),
    advanceNoTime: () => world.currentEvent ?? world.advance(0),
    clearEvents: () => world.clearEvents(pick(DECLARED)),
    snapshot: () => snapshots.push(world.snapshot()),
    restore: () => world.restore(pick(snapshots)),
    toggleSystem: withSystem((system) => (system.enabled = !system.enabled)),
    removeSystem: withSystem((system) => world.removeSystem(system)),
    readdSystem: withSystem((system) => {
      if (!world.currentEvent && world.removeSystem(system)) world.addSystem(system);
    }),
    addSystemAgain() {
      const name = pick(names);
      if (!world.getSystem(name)) world.addSystem(makers[name]());
    },
    addSystem() {
      const name = `extra${names.length}`;
      const hooks = pick([
        { onUpdate: change },
        { onUpdate: () => world.emit('total.add', { n: 1 }) },
        { onEntityAdded: change, onShutdown: change },
        { onInitialize: () => world.listen('bell.rung', change) },
        { onInitialize: () => world.handle('total.add', { raised: edit }) },
        { onInitialize: () => world.handle('bonus.asked', { raised: edit }) },
        { onUpdate: () => world.getSystem('tax') && (world.getSystem('tax').enabled ^= true) },
      ]);
      names.push(name);
      makers[name] = () =>
        Object.assign(new System({ name, query: { required: ['Aura'] } }), hooks);
      world.addSystem(makers[name]());
    },
    addHandler() {
      const phases = [{ raised: edit }, { raised: (e) => e.prevent() }, { applied: change }];
      stops.push(world.handle(pick([...DECLARED, 'bell.rung']), pick(phases)));
    },
    addSpawnHandler: () => stops.push(world.handle('entity.spawned', { applied: change })),
    addQuestionHandler: () => stops.push(world.handle('bonus.asked', { raised: edit })),
    addSystemListener: withSystem((system) => {
      const name = pick([...HEARD, 'cheat.used', 'world.restored', 'bell.*']);
      stops.push(system[pick(['listen', 'listenOnce'])](name, change));
    }),
    addKeyedListener: withMote((mote) => {
      const system = world.getSystem('gust');
      if (system) stops.push(system.listenForEntity('mote.hit', mote, change));
    }),
    addLatestListener: withSystem((system) =>
      stops.push(system.listen('wind.changed', change, { latest: true })),
    ),
    addSystemReader: withSystem((system) => {
      const reader = system.reader(pick(DECLARED));
      stops.push(() => reader.close());
    }),
    endAdded: () => stops.length > 0 && pick(stops)(),
    endRule: () => world.getSystem('rules') && pick(world.getSystem('rules').stops)(),
    endAura() {
      const ends = [...(world.getSystem('auras')?.stops.values() ?? [])].flat();
      if (ends.length > 0) pick(ends)();
    },
  };
}
