// A real world behind the calls of ModelWorld, with subscriptions in C where they are asked for.
import { System } from 'tickwire';

const C_TOPICS = {
  'game.base': 'base',
  'game.sub': 'sub',
  'game.other': 'other',
  'game.*': 'pattern',
};

export class DrivenWorld {
  constructor(createWorld, onError, onCalledInC) {
    this.world = createWorld({ memory: 4 << 20, onError: (_, { system }) => onError(system) });
    this.world.listen('c.called', onCalledInC);
    this.ownListeners = this.world.getEventBus().listenerCount();
  }

  subscribe({ topic, handler, key, once, system }, callback) {
    const { world } = this;
    if (handler) {
      const raised = (e) => {
        const event = { name: e.type, data: e.data };
        callback(event);
        if (event.prevented) e.prevent();
      };
      return (system ?? world).handle(topic, { raised });
    }
    const bus = system?.eventBus ?? world.getEventBus();
    const listener = (heard) =>
      callback({ name: world.currentEvent.type, data: heard.data ?? heard });
    return key ? bus.onForEntity(topic, key, listener) : bus[once ? 'once' : 'on'](topic, listener);
  }

  subscribeInC({ id, topic, handler, key, once, action, emits, victim }) {
    const request = { id, topic: C_TOPICS[topic], handler, once, key: key ?? 0, action, victim };
    this.world.emit('c.subscribe', { ...request, emits: C_TOPICS[emits] });
    return () => this.world.emit('c.unsubscribe', { id });
  }

  addSystem(name, stage, update) {
    const system = Object.assign(new System({ name, stage }), { onUpdate: update });
    this.world.addSystem(system);
    return system;
  }

  summary() {
    const { world } = this;
    const health = new Map([...world.query()].map((each) => [each, world.get(each, 'Health').hp]));
    return {
      tick: world.tickCount,
      health,
      listeners: world.getEventBus().listenerCount() - this.ownListeners,
    };
  }

  emit = (name, payload) => this.world.emit(name, payload);
  post = (name, payload, delay) => this.world.getEventBus().post(name, payload, { delay });
  spawn = (hp) => this.world.spawn({ Health: { hp } });
  despawn = (entity) => this.world.despawn(entity);
  removeSystem = (system) => void this.world.removeSystem(system);
  tick = () => this.world.tick();
  snapshot = () => this.world.snapshot();
  restore = (snapshot) => this.world.restore(snapshot);
}
