// A game for the model test. Its auras, in C and JS, subscribe in entity hooks, and the result of
// each hit depends on their order. What happens follows from the moves given and the world's seed.
import { System } from 'tickwire';
import { Aura, createAuraWorld } from './auras.js';

const MAX_UNITS = 8;
const AURAS = ['Doubling', 'Weakening', 'Tripling', 'Blessed'];

/** Does one of the things that can happen in the game, as chosen by the digits of `move`. */
function makeMove({ world, entities, eventBus }, move) {
  const pick = (items) => {
    const item = items[move % items.length];
    move = Math.floor(move / items.length);
    return item;
  };
  const spawn = () => {
    if (entities.size >= MAX_UNITS) return;
    world.spawn({ Health: { hp: 10 }, [pick(AURAS)]: {}, [pick(AURAS)]: {} });
  };
  if (entities.size === 0) return spawn();

  const [entityId, aura] = [pick([...entities]), pick(AURAS)];
  const hit = { entityId, amount: pick([1, 2, 3]) };
  const gain = () => world.set(entityId, aura, {});
  const lose = () => world.remove(entityId, aura);
  pick([
    spawn,
    spawn,
    gain,
    lose,
    () => [lose(), gain()],
    () => world.despawn(entityId),
    () => eventBus.emit('unit.hit', hit),
    () => eventBus.emitChanged('unit.hit', hit, { perEntity: true }),
    () => eventBus.post('unit.hit', hit, { delay: pick([0, 1, 2]) }),
  ])();
}

/** Plays the turns, makes a move of its own each tick, and keeps the score. */
class Referee extends System {
  /** How many more entity hooks may run before one throws. */
  #fuse = Infinity;

  constructor() {
    super({ name: 'referee', query: { required: ['Health'] } });
  }

  onInitialize() {
    this.hits = this.reader('unit.hit');
    this.handle('turn.random', { apply: ({ data }) => this.#playTurn(data) });
    this.handle('unit.hit', {
      applied: ({ data }) => this.world.random.int(0, 9) || this.world.despawn(data.entityId),
    });
  }

  onEntityAdded(bearer) {
    this.#report('added', bearer);
  }

  onEntityRemoved(bearer) {
    this.#report('removed', bearer);
  }

  onUpdate() {
    const score = this.hits.read().reduce((sum, { amount }) => sum ^ amount, 0);
    this.eventBus.emitChanged('score.changed', { score });
    makeMove(this, this.world.random.int(0, 1e9));
  }

  #report(kind, bearer) {
    if (this.#fuse-- === 0) throw new Error('The turn has failed in a hook');
    this.eventBus.emit('rule.called', { aura: this.name, kind, bearer });
  }

  #playTurn({ moves, failAfter }) {
    this.#fuse = failAfter ?? Infinity;
    try {
      for (const move of moves) makeMove(this, move);
      for (const entityId of [...this.entities].slice(0, 1)) {
        this.eventBus.emit('unit.hit', { entityId, amount: 3 });
      }
    } finally {
      this.#fuse = Infinity;
    }
    if (failAfter !== undefined) throw new Error('The turn has failed at its end');
  }
}

/** Returns the world, its JS auras, and the array in which the calls of its rules collect. */
export function createAuraGame(createWorld, options) {
  const world = createAuraWorld(createWorld, [], options);
  const auras = [
    new Aura({ name: 'tripling', times: 3, minus: 2, query: { required: ['Tripling'] } }),
    new Aura({
      name: 'blessing',
      times: 5,
      minus: -1,
      query: { required: ['Blessed'], excluded: ['Weakening'] },
    }),
  ];
  for (const system of [...auras, new Referee()]) world.addSystem(system);
  const calls = [];
  world.handle('rule.called', {
    apply: ({ data }) => calls.push(`${data.aura} ${data.kind} ${data.bearer}`),
  });
  return { world, auras, calls };
}
