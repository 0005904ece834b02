// The page's side: batches what goes to the Worker, and hands out what comes back.
import { refuse } from '../runtime/arguments.js';
import type { Catalog } from '../runtime/catalog.js';
import { type ErrorContext, type ErrorHandler, logError } from '../runtime/boundary.js';
import type { TickwireError } from '../runtime/error.js';
import { isPattern } from '../runtime/listener-index.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import { freezeDeeply } from '../runtime/value-type.js';
import {
  type Interest,
  type News,
  type Order,
  type Time,
  unpackError,
  unwrap,
} from './messages.js';
import { Mirror } from './mirror.js';

interface Subscription extends Interest {
  listener(payload: unknown): unknown;
  stop: Unsubscribe;
}

export class Connection {
  readonly subscriptions = new Map<number, Subscription>();
  readonly mirror = new Mirror(
    (order) => this.order(order),
    () => ++this.lastId,
  );
  private ended: TickwireError | undefined;
  private outbox: Order[] = [];
  private lastId = 0;
  private timeOrders = 0;

  constructor(
    private readonly worker: Worker,
    private readonly onError: ErrorHandler,
    public catalog: Catalog,
    public time: Time,
  ) {
    worker.addEventListener('message', (event) => {
      for (const news of unwrap<News>(event)) if (!this.ended) this.receive(news);
    });
    // After the code that awaits `connect`, so that its listeners hear the first tick.
    setTimeout(() => this.order(['start']));
  }

  checkOpen(): void {
    if (this.ended) throw this.ended;
  }

  order(order: Order): void {
    if (this.ended || this.outbox.push(order) > 1) return;
    queueMicrotask(() => this.worker.postMessage({ tickwire: this.outbox.splice(0) }));
  }

  setTime(change: Partial<Time>): void {
    this.checkOpen();
    this.time = { ...this.time, ...change };
    this.timeOrders++;
    this.order(['time', change]);
  }

  subscribe(interest: Interest, listener: Subscription['listener'], signal?: AbortSignal) {
    if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
      refuse('The option `signal`', 'an AbortSignal', signal);
    }
    this.checkOpen();
    const id = ++this.lastId;
    const stop: Unsubscribe = () => {
      if (!this.subscriptions.delete(id)) return;
      signal?.removeEventListener('abort', stop);
      unfollow?.();
      this.order(['drop', id]);
    };
    if (signal?.aborted) return stop;
    const unfollow = interest.latest ? this.mirror.follow(interest.name, interest.key) : undefined;
    signal?.addEventListener('abort', stop);
    this.subscriptions.set(id, { ...interest, listener, stop });
    this.order(['listen', id, interest]);
    return stop;
  }

  report(error: unknown, context: ErrorContext): void {
    try {
      this.onError(error, context);
    } catch (second) {
      logError(second, context);
    }
  }

  end(reason: TickwireError): void {
    this.order(['close']);
    this.ended ??= reason;
    this.subscriptions.forEach(({ stop }) => stop());
  }

  private receive(news: News): void {
    switch (news[0]) {
      case 'heard':
        return this.deliver(news[1], news[2]);
      case 'latest': {
        const copy = this.mirror.byId.get(news[1]);
        if (copy) copy.value = this.catalog.get(copy.name) ? freezeDeeply(news[2]) : news[2];
        return;
      }
      case 'dropped':
        return this.subscriptions.get(news[1])?.stop();
      case 'catalog':
        return void (this.catalog = news[1]);
      case 'time':
        // Otherwise a change from here is still on its way, and will be answered.
        if (news[2] === this.timeOrders) this.time = news[1];
        return;
      case 'error':
      case 'ended': {
        const error = unpackError(news[1]);
        if (news[0] === 'ended') this.end(error);
        return this.report(error, news[2]);
      }
    }
  }

  private deliver(id: number, payload: unknown): void {
    const subscription = this.subscriptions.get(id);
    if (!subscription) return;
    const { name, once, listener, stop } = subscription;
    if (once) stop();
    try {
      listener(payload);
    } catch (error) {
      this.report(error, { event: isPattern(name) ? (payload as { type: string }).type : name });
    }
  }
}
