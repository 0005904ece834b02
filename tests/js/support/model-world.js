// What a world should do, written as plainly as it can be. Every event has `entityId` and `fuel`.
const STAGES = ['first', 'update', 'last'];
const GENERATION = 2 ** 22;

const isA = (name, base) => name === base || (name === 'game.sub' && base === 'game.base');

export class ModelWorld {
  state = { health: new Map(), free: [], slots: 0, tick: 0, posts: [], lastPost: 0 };
  subscriptions = [];
  systems = [];
  /** The system whose code is running. */
  running = undefined;

  constructor(onError) {
    this.onError = onError;
  }

  subscribe({ topic, handler, key, once, system }, callback) {
    const owner = system ?? this.running;
    const ended = (key && !this.state.health.has(key)) || (owner && !this.systems.includes(owner));
    const subscription = { topic, handler, key, once, owner, callback, ended };
    this.subscriptions.push(subscription);
    return () => (subscription.ended = true);
  }

  emit(name, payload) {
    const existing = [...this.subscriptions];
    const event = { name, data: { ...payload }, prevented: false };
    const call = (belongs) => {
      for (const subscription of existing.filter(belongs)) {
        if (subscription.ended || event.prevented) continue;
        if (subscription.once) subscription.ended = true;
        this.runAs(subscription.owner, () => subscription.callback(event));
      }
    };
    call(({ topic, handler }) => handler && isA(name, topic));
    if (event.prevented) return false;
    call(({ topic, handler, key }) => !handler && !key && isA(name, topic));
    call(({ topic, key }) => key === event.data.entityId && isA(name, topic));
    call(({ topic }) => topic === 'game.*');
    return true;
  }

  post(name, payload, delay) {
    this.state.posts.push({ name, payload, due: this.state.tick + 1 + delay });
    return ++this.state.lastPost;
  }

  spawn(hp) {
    const entity = this.state.free.pop() ?? ++this.state.slots;
    this.state.health.set(entity, hp);
    return entity;
  }

  despawn(entity) {
    if (!this.state.health.delete(entity)) return false;
    this.state.free.push(entity + GENERATION);
    this.endKeysOfTheDead();
    return true;
  }

  addSystem(name, stage, update) {
    const system = { name, stage, update };
    this.systems.push(system);
    return system;
  }

  removeSystem(system) {
    this.systems = this.systems.filter((other) => other !== system);
    for (const subscription of this.subscriptions)
      subscription.ended ||= subscription.owner === system;
  }

  tick() {
    const { state } = this;
    const schedule = STAGES.flatMap((stage) => this.systems.filter((each) => each.stage === stage));
    state.tick++;
    const due = state.posts.filter((post) => post.due === state.tick);
    state.posts = state.posts.filter((post) => post.due > state.tick);
    for (const { name, payload } of due) this.emit(name, payload);
    for (const system of schedule) {
      if (this.systems.includes(system)) this.runAs(system, system.update);
    }
  }

  snapshot() {
    return structuredClone(this.state);
  }

  restore(snapshot) {
    this.state = structuredClone(snapshot);
    this.endKeysOfTheDead();
  }

  summary() {
    const listeners = this.subscriptions.filter(({ ended, handler }) => !ended && !handler).length;
    return { tick: this.state.tick, health: this.state.health, listeners };
  }

  endKeysOfTheDead() {
    for (const subscription of this.subscriptions) {
      subscription.ended ||= Boolean(subscription.key) && !this.state.health.has(subscription.key);
    }
  }

  runAs(system, call) {
    const outer = this.running;
    this.running = system;
    try {
      call();
    } catch {
      this.onError(system?.name);
    }
    this.running = outer;
  }
}
