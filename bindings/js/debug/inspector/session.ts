import type { Core } from '../../runtime/core.js';
import type { NamedKind } from '../../runtime/declaration.js';
import { describe } from '../../runtime/describe.js';
import { coreOf, type World } from '../../runtime/world.js';
import { Trace, type TraceOptions } from '../trace.js';
import { clock } from './clock.js';
import { EmitPanel } from './emit-panel.js';
import { entitiesPanel } from './entities-panel.js';
import { EventsPanel } from './events-panel.js';
import { create, setText } from './nodes.js';
import { postsPanel } from './posts-panel.js';
import { resourcesPanel } from './resources-panel.js';
import { subscriptionsPanel } from './subscriptions-panel.js';
import { systemsPanel } from './systems-panel.js';
import { Tabs } from './tabs.js';
import { shapesOf } from './value-text.js';
import { warningsPanel } from './warnings-panel.js';

const REFRESH_MILLISECONDS = 250;
/** A refresh that is slow, as with very many subscriptions, is followed by this many times its length. */
const REST = 20;

/** All that an open inspector shows and holds. Once it has ended, nothing of it is left running. */
export class Session {
  private readonly core: Core;
  private readonly notice = create('p', { className: 'notice', role: 'alert' });
  private readonly element = create('div', { className: 'session' }, this.notice);
  private readonly parts: { refresh(hasEnded: boolean): void }[] = [];
  private trace: Trace | undefined;
  private timer: number | undefined;

  /** The types that it shows are those of one set of rules, so `onReload` should replace it. */
  constructor(
    root: ShadowRoot,
    world: World,
    options: TraceOptions,
    private readonly onReload: () => void,
  ) {
    this.core = coreOf(world);
    this.core.onReload.add(onReload);
    root.append(this.element);
    if (!this.core.ended) this.start(world, options);
    for (const type of ['click', 'input', 'submit']) {
      // The world may have ended since the last refresh.
      this.element.addEventListener(type, (event) => this.catchUp(event), { capture: true });
      this.element.addEventListener(type, () => this.refresh());
    }
    this.refresh();
  }

  end(): void {
    this.core.onReload.delete(this.onReload);
    clearTimeout(this.timer);
    this.trace?.stop();
    this.element.remove();
  }

  private start(world: World, options: TraceOptions): void {
    const { core } = this;
    const declarations = describe(core);
    const namesOf = (kind: NamedKind) =>
      declarations.filter((each) => each.kind === kind).map(({ name }) => name);
    const shapeOf = shapesOf(core);
    const events = new EventsPanel(() => trace.events(), shapeOf);
    const emit = new EmitPanel(world, shapeOf);
    const { onWarning = () => {} } = options;
    const trace: Trace = new Trace(core, { ...options, onWarning }, (event) => {
      events.add(event);
      emit.add(event);
    });
    const panels = [
      events,
      subscriptionsPanel(trace),
      entitiesPanel(world, namesOf('component'), shapeOf),
      resourcesPanel(world, namesOf('resource'), shapeOf),
      postsPanel(world, shapeOf),
      systemsPanel(trace),
      warningsPanel(trace, () => core.ended !== undefined),
      emit,
    ];
    const header = clock(world);
    const tabs = new Tabs(panels);
    this.element.prepend(header.element, tabs.element);
    this.element.append(...panels.map((panel) => panel.element));
    this.parts.push(header, tabs);
    this.trace = trace;
  }

  private catchUp(event: Event): void {
    if (!this.core.ended || this.notice.textContent) return;
    event.preventDefault();
    event.stopPropagation();
    this.refresh();
  }

  private refresh(): void {
    clearTimeout(this.timer);
    if (!this.element.isConnected) return;
    const began = performance.now();
    const { ended } = this.core;
    setText(this.notice, ended?.message ?? '');
    for (const part of this.parts) part.refresh(ended !== undefined);
    const rest = Math.max(REFRESH_MILLISECONDS, REST * (performance.now() - began));
    if (!ended) this.timer = setTimeout(() => this.refresh(), rest);
  }
}
