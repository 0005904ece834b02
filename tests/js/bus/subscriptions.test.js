import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { mock, test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({ events: { 'door.opened': { entityId: 'i32' }, 'door.shut': {} } });
const door = { entityId: 1 };

await describeCores((createWorld) => {
  const createBus = () => createWorld({ schema }).getEventBus();

  test('a listener added during dispatch waits for the next event, in every group', () => {
    const bus = createBus();
    const late = mock.fn();
    bus.once('door.opened', () => {
      bus.on('door.opened', late);
      bus.onForEntity('door.opened', 1, late);
      bus.on('door.*', late);
    });
    bus.emit('door.opened', door);
    assert.equal(late.mock.callCount(), 0);
    bus.emit('door.opened', door);
    assert.equal(late.mock.callCount(), 3);
  });

  test('a listener added during dispatch hears an event nested after that', () => {
    const bus = createBus();
    const heard = [];
    bus.once('door.opened', () => {
      bus.on('door.opened', ({ entityId }) => heard.push(entityId));
      bus.emit('door.opened', { entityId: 2 });
    });
    bus.emit('door.opened', door);
    assert.deepEqual(heard, [2]);
  });

  test('a listener removed during dispatch is not called, and the rest are', () => {
    const bus = createBus();
    const order = [];
    const stops = ['a', 'b', 'c', 'd'].map((label) =>
      bus.on('door.shut', () => {
        order.push(label);
        if (label === 'b') stops.slice(0, 3).forEach((stop) => stop());
      }),
    );
    bus.emit('door.shut');
    bus.emit('door.shut');
    assert.deepEqual(order, ['a', 'b', 'd', 'd']);
  });

  for (const subscribesAgain of [false, true]) {
    test(`a system's once that stops itself ends no other${subscribesAgain ? ', old or new' : ''}`, () => {
      const system = new System({ name: 'doors' });
      createWorld({ schema, systems: [system], onError: 'throw' });
      const bus = system.eventBus;
      const shut = mock.fn();
      bus.on('door.shut', shut);
      const stop = bus.once('door.opened', () => {
        if (subscribesAgain) bus.on('door.shut', () => shut());
        stop();
      });
      bus.emit('door.opened', door);
      bus.emit('door.shut');
      const count = subscribesAgain ? 2 : 1;
      assert.deepEqual([shut.mock.callCount(), bus.listenerCount()], [count, count]);
    });
  }

  test('once runs once, even when it or an earlier listener emits the same event', () => {
    const bus = createBus();
    const first = mock.fn(() => bus.emit('door.shut'));
    const second = mock.fn();
    bus.once('door.shut', first);
    bus.once('door.shut', second);
    bus.emit('door.shut');
    assert.deepEqual([first.mock.callCount(), second.mock.callCount()], [1, 1]);
    assert.equal(bus.listenerCount(), 0);
  });

  test('each subscription of one function stands alone', () => {
    const bus = createBus();
    const listener = mock.fn();
    const stop = bus.on('door.shut', listener);
    bus.on('door.shut', listener);
    bus.emit('door.shut');
    assert.equal(listener.mock.callCount(), 2);
    stop();
    bus.emit('door.shut');
    assert.equal(listener.mock.callCount(), 3);
  });

  test('unsubscribing twice or late never ends a later subscription', () => {
    const bus = createBus();
    const stopped = bus.on('door.shut', () => {});
    const spent = bus.once('door.shut', () => {});
    bus.emit('door.shut');
    stopped();
    const listener = mock.fn();
    bus.on('door.shut', listener);
    bus.on('door.shut', listener);
    stopped();
    spent();
    bus.emit('door.shut');
    assert.equal(listener.mock.callCount(), 2);
  });

  test('off ends the subscription of that function to that name alone', () => {
    const bus = createBus();
    const [leaving, staying] = [mock.fn(), mock.fn()];
    bus.on('door.shut', leaving);
    bus.on('door.shut', staying);
    bus.on('door.opened', leaving);
    bus.off('door.shut', leaving);
    bus.off('door.shut', () => {});

    bus.emit('door.shut');
    assert.deepEqual([leaving.mock.callCount(), staying.mock.callCount()], [0, 1]);
    bus.emit('door.opened', door);
    assert.equal(leaving.mock.callCount(), 1);
  });

  test('aborting a signal ends all that was subscribed with it', () => {
    const bus = createBus();
    const controller = new AbortController();
    const options = { signal: controller.signal };
    const listener = mock.fn();
    bus.on('door.opened', listener, options);
    bus.once('door.opened', listener, options);
    bus.on('*', listener, options);
    bus.onForEntity('door.opened', 1, listener, options);
    controller.abort();
    bus.on('door.opened', listener, options);

    bus.emit('door.opened', door);
    assert.equal(listener.mock.callCount(), 0);
    assert.equal(bus.listenerCount(), 0);
  });

  test('a subscription that has ended lets go of its signal', () => {
    const bus = createBus();
    const { signal } = new AbortController();
    bus.on('door.shut', () => {}, { signal })();
    bus.once('door.shut', () => {}, { signal });
    bus.emit('door.shut');
    assert.deepEqual(getEventListeners(signal, 'abort'), []);
  });

  test('listenerCount counts by name or pattern, keyed listeners included, or in all', () => {
    const bus = createBus();
    bus.on('door.opened', () => {});
    bus.onForEntity('door.opened', 1, () => {});
    bus.on('door.*', () => {});
    const names = ['door.opened', 'door.*', 'door.shut', 'never.used'];
    assert.deepEqual(
      names.map((name) => bus.listenerCount(name)),
      [2, 1, 0, 0],
    );
    assert.equal(bus.listenerCount(), 3);
  });

  test('subscribing and unsubscribing without end uses no more memory', () => {
    const bus = createWorld({ schema, memory: 4 << 20 }).getEventBus();
    for (let key = 0; key < 100_000; key++) bus.onForEntity('door.opened', key, () => {})();
    assert.equal(bus.listenerCount(), 0);
  });
});
