import { coreOf, type World } from '../../runtime/world.js';
import { checkTraceOptions, type TraceOptions } from '../trace.js';
import { create } from './nodes.js';
import { Session } from './session.js';
import { STYLES } from './styles.js';

/**
 * `<tickwire-inspector>`. It watches its world only while it is open and in a document.
 * {@link defineInspector} defines it.
 */
export interface InspectorElement extends HTMLElement {
  /** The world that it shows, if any. */
  get world(): World | undefined;
  // Worlds of different schemas have no common type, so this takes what they all have.
  /** Shows another world, or none. It needs the world itself, and not a Worker's bus. */
  set world(world: Pick<World, 'tickCount' | 'hash' | 'dispose'> | undefined);
  /**
   * The options of its trace. Warnings show in the inspector, and go to `onWarning` if there is
   * one.
   */
  options: TraceOptions;
  /** Whether it is open, or only a button. It reflects the attribute `open`. */
  open: boolean;
}

declare global {
  interface HTMLElementTagNameMap {
    'tickwire-inspector': InspectorElement;
  }
}

const TAG = 'tickwire-inspector';

/** Defines `<tickwire-inspector>`. Calling it again is harmless. */
export function defineInspector(): void {
  if (customElements.get(TAG)) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);

  class Inspector extends HTMLElement implements InspectorElement {
    static readonly observedAttributes = ['open'];
    #world: World | undefined;
    #options: TraceOptions = {};
    #session: Session | undefined;
    /** It has opened or closed since the last first click in it. */
    #hasToggled = false;
    readonly #toggle = create('button', { className: 'toggle', ariaExpanded: 'false' }, 'Tickwire');
    readonly #idle = create('p', { className: 'idle' }, "Set this element's `world` property.");
    readonly #root = this.attachShadow({ mode: 'open' });

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet];
      this.#root.append(this.#toggle, this.#idle);
      this.#toggle.onclick = () => (this.open = !this.open);
      this.#root.addEventListener('keydown', (event) => this.#keepKey(event as KeyboardEvent));
      for (const type of ['mousedown', 'click']) {
        this.#root.addEventListener(
          type,
          (event) => this.#dropSecondClick(event as MouseEvent),
          true,
        );
      }
      // Values given before the element was defined would hide the accessors.
      for (const name of ['options', 'world', 'open'] as const) {
        if (!Object.hasOwn(this, name)) continue;
        const value = this[name];
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, value);
      }
    }

    get world(): World | undefined {
      return this.#world;
    }

    set world(world: World | null | undefined) {
      if (world === this.#world) return;
      if (world != null) coreOf(world);
      this.#world = world ?? undefined;
      this.#restart();
    }

    get options(): TraceOptions {
      return this.#options;
    }

    set options(options: TraceOptions) {
      checkTraceOptions(options);
      this.#options = options;
      this.#restart();
    }

    get open(): boolean {
      return this.hasAttribute('open');
    }

    set open(open: boolean) {
      this.toggleAttribute('open', Boolean(open));
    }

    connectedCallback(): void {
      this.#restart();
    }

    disconnectedCallback(): void {
      this.#restart();
    }

    attributeChangedCallback(): void {
      this.#toggle.ariaExpanded = String(this.open);
      this.#hasToggled = true;
      this.#restart();
    }

    #restart(): void {
      this.#session?.end();
      const world = this.open && this.isConnected ? this.#world : undefined;
      this.#session = world && new Session(this.#root, world, this.#options, () => this.#restart());
      this.#idle.hidden = world !== undefined;
      if (this.open && this.isConnected) addEventListener('keydown', this.#closeOnEscape);
      else removeEventListener('keydown', this.#closeOnEscape);
    }

    /** For when the focus is in the page, as it is if a button there opened the inspector. */
    readonly #closeOnEscape = ({ key, defaultPrevented, isComposing }: KeyboardEvent) => {
      if (key === 'Escape' && !defaultPrevented && !isComposing) this.open = false;
    };

    /** A double click that opens it must not also press what has appeared under the pointer. */
    #dropSecondClick(event: MouseEvent): void {
      if (event.detail < 2) {
        this.#hasToggled = false;
      } else if (this.#hasToggled) {
        event.preventDefault();
        event.stopPropagation();
      }
    }

    /** Keys pressed in the open inspector are not the game's. Releases are, or a key could stick. */
    #keepKey(event: KeyboardEvent): void {
      if (!this.open) return;
      event.stopPropagation();
      if (event.key !== 'Escape') return;
      this.open = false;
      this.#toggle.focus();
    }
  }

  customElements.define(TAG, Inspector);
}
