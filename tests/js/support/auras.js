// The auras of fixtures/auras.c, in JS, for a world of that module.
import { defineSchema, System } from 'tickwire';

const MODULUS = 1000003;

/** What the tests add to the module's schema. */
export const schema = defineSchema({
  requests: { 'turn.play': {}, 'turn.random': { moves: 'u32[]', failAfter: 'u32?' } },
  components: { Tripling: {}, Blessed: {} },
});

/** Subscribes a handler, a listener and a keyed listener for each entity in its query. */
export class Aura extends System {
  #ends = new Map();
  #jammed = false;

  constructor({ times = 1, minus = 0, ...options }) {
    super(options);
    Object.assign(this, { times, minus });
  }

  get bearers() {
    return this.#ends.keys();
  }

  onInitialize() {
    this.listen('aura.jam', ({ aura }) => (this.#jammed ||= aura === this.name));
  }

  onEntityAdded(bearer) {
    if (this.#jammed) {
      this.#jammed = false;
      throw new Error('The aura is jammed');
    }
    const { world } = this;
    const affect = (kind, value, strength) => {
      world.emit('rule.called', { aura: this.name, kind, bearer });
      return (value * this.times - this.minus * strength) % MODULUS;
    };
    this.#ends.set(bearer, [
      this.handle('unit.hit', {
        raised: ({ data }) => (data.amount = affect('handler', data.amount, 1)),
      }),
      this.listen('unit.hit', () => {
        const morale = affect('listener', world.resource('Tally').morale, 3);
        world.setResource('Tally', { morale });
      }),
      this.listenForEntity('unit.hit', bearer, () => {
        const hp = affect('keyed', world.getField(bearer, 'Health', 'hp'), 3);
        world.setField(bearer, 'Health', 'hp', hp);
      }),
    ]);
  }

  onEntityRemoved(bearer) {
    for (const end of this.#ends.get(bearer) ?? []) end();
    this.#ends.delete(bearer);
  }
}

const C_AURAS = {
  doubling: { times: 2, query: { required: ['Doubling'] } },
  weakening: { minus: 1, query: { required: ['Weakening'] } },
};

/** Makes a world in which a hit's final amount is tallied, and the auras named are in JS. */
export function createAuraWorld(createWorld, inJs, options) {
  const world = createWorld({ schema, memory: 8 << 20, ...options });
  for (const name of inJs) {
    world.removeSystem(name);
    world.addSystem(new Aura({ name, ...C_AURAS[name] }));
  }
  world.handle('unit.hit', {
    apply: ({ data }) => world.setResource('Tally', { dealt: data.amount }),
  });
  return world;
}
