// The Worker's side.
import { checkOptions } from '../runtime/arguments.js';
import { type Catalog, catalogOf } from '../runtime/catalog.js';
import { type ErrorContext, logError } from '../runtime/boundary.js';
import type { Core } from '../runtime/core.js';
import { fail } from '../runtime/error.js';
import type { Schema } from '../runtime/schema.js';
import { coreOf, type World } from '../runtime/world.js';
import { type News, type Order, packError, type Time, unwrap } from './messages.js';
import { Relay } from './relay.js';

let serving = false;

class Server {
  private readonly core: Core;
  private readonly relay: Relay;
  private outbox: News[] = [];
  private state: 'waiting' | 'started' | 'ended' = 'waiting';
  private flushIsDue = false;
  /** What the page last heard. */
  private catalog: Catalog;
  private time: Time;
  private timeOrders = { seen: 0, answered: 0 };
  private lastWake = 0;
  private timer: number | undefined;
  /** After a trap that a reload may mend: the orders that will still matter then. */
  private heldBack: Order[] | undefined;

  constructor(
    private readonly world: World,
    private readonly loops: boolean,
  ) {
    const core = (this.core = coreOf(world));
    this.relay = new Relay(core, world.getEventBus(), (news) => this.tell(news));
    this.catalog = catalogOf(core);
    this.time = { paused: world.paused, timeScale: world.timeScale };
    const { onError } = core;
    core.onError = (error, context) => {
      this.tell(['error', packError(error), context]);
      if (onError !== logError) onError(error, context);
    };
    core.onReload.add(() => queueMicrotask(() => this.resume()));
  }

  /** Sent at the start and when asked, as either side may be the first to listen. */
  greet(): void {
    postMessage({ tickwire: [['ready', this.catalog, this.time]] satisfies News[] });
  }

  receive(orders: Order[]): void {
    for (const order of orders) {
      try {
        if (!this.awaitsReload || order[0] === 'close') this.obey(order);
        else if (order[0] !== 'send' && order[0] !== 'tick') this.holdBack().push(order);
      } catch (error) {
        this.failed(error, order[0] === 'send' ? { event: order[2] } : {});
      }
    }
    this.flushSoon();
  }

  failed(error: unknown, context: ErrorContext = {}): void {
    if (!this.core.ended) this.core.report(error, context);
    this.flushSoon();
  }

  private obey(order: Order): void {
    const { world, relay } = this;
    switch (order[0]) {
      case 'hello':
        return this.greet();
      case 'start':
        this.state = 'started';
        this.lastWake = performance.now();
        return this.loops ? this.wake() : undefined;
      case 'send':
        return void world.getEventBus()[order[1]](order[2], order[3], order[4] as never);
      case 'listen':
      case 'follow':
        return relay[order[0]](order[1], order[2]);
      case 'drop':
        return relay.drop(order[1]);
      case 'tick':
        return world.tick();
      case 'time':
        this.timeOrders.seen++;
        if (!this.isTicking) this.lastWake = performance.now();
        return void Object.assign(world, order[1]);
      case 'close':
        this.state = 'ended';
        close();
        return world.dispose();
    }
  }

  private get awaitsReload(): boolean {
    return this.core.expectsReload && Boolean(this.core.remains);
  }

  /** The page hears of the trap once, and its bus stays open. */
  private holdBack(): Order[] {
    if (!this.heldBack) this.outbox.push(['error', packError(this.core.ended), {}]);
    return (this.heldBack ??= []);
  }

  private resume(): void {
    const orders = this.heldBack ?? [];
    this.heldBack = undefined;
    if (this.state === 'started') this.obey(['start']);
    this.receive(orders);
  }

  private get isTicking(): boolean {
    const { core, world } = this;
    return this.loops && !core.ended && !world.paused && world.timeScale > 0;
  }

  private wake(): void {
    const { core, world } = this;
    clearTimeout(this.timer);
    const now = performance.now();
    let progress = { ticks: 1, alpha: 0 };
    try {
      progress = world.advance((now - this.lastWake) / 1000);
    } catch (error) {
      this.failed(error);
    }
    this.lastWake = now;
    if (progress.ticks > 0 || !this.isTicking) this.flush();
    if (core.ended) return;
    const steps = this.isTicking ? Math.min((1 - progress.alpha) / world.timeScale, 1) : 1;
    const wait = steps * core.api.step() * 1000 - (performance.now() - now);
    this.timer = setTimeout(() => this.wake(), Math.ceil(wait));
  }

  private tell(news: News): void {
    this.outbox.push(news);
    this.flushSoon();
  }

  /** While the world ticks, news waits for the next tick's message. */
  private flushSoon(): void {
    if (this.flushIsDue) return;
    this.flushIsDue = true;
    queueMicrotask(() => {
      if (!this.isTicking) this.flush();
      this.flushIsDue = false;
    });
  }

  private flush(): void {
    if (this.state !== 'started') return;
    const { ended } = this.core;
    if (this.awaitsReload) {
      this.holdBack();
    } else if (ended) {
      this.state = 'ended';
      this.outbox.push(['ended', packError(ended), {}]);
    } else this.review();
    if (this.outbox.length > 0) postMessage({ tickwire: this.outbox });
    this.outbox = [];
  }

  private review(): void {
    this.relay.review();
    const catalog = catalogOf(this.core);
    if (catalog !== this.catalog) this.outbox.unshift(['catalog', (this.catalog = catalog)]);
    const { time, timeOrders } = this;
    const { paused, timeScale } = this.world;
    const { seen, answered } = timeOrders;
    if (paused === time.paused && timeScale === time.timeScale && seen === answered) return;
    timeOrders.answered = seen;
    this.outbox.unshift(['time', (this.time = { paused, timeScale }), seen]);
  }
}

/**
 * In a Worker: offers a world to the page's {@link connect}, and from then on advances it in real
 * time.
 *
 * @throws `INVALID_ARGUMENT` outside a Worker, or `LIMIT_EXCEEDED` for a second world.
 */
export function serve<S extends Schema>(
  world: World<S>,
  options: {
    /** With false, the world ticks only when either side calls `tick`. By default, true. */
    loop?: boolean;
  } = {},
): void {
  const { loop = true } = checkOptions('serve', options, ['loop']);
  if (!('DedicatedWorkerGlobalScope' in globalThis)) {
    fail('INVALID_ARGUMENT', 'Call serve inside a Worker, and connect on the page.');
  }
  if (serving) fail('LIMIT_EXCEEDED', 'A Worker serves one world. Start another for the next.');
  const server = new Server(world as never, Boolean(loop));
  serving = true;

  addEventListener('message', (event) => server.receive(unwrap(event)));
  addEventListener('error', (event) => {
    event.preventDefault();
    server.failed(event.error ?? event.message);
  });
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    server.failed(event.reason);
  });
  server.greet();
}
