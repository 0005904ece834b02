// Ties a page to a world: buttons, outputs, keys and the frame loop. Nothing here knows Breakout.

export interface Clock {
  advance(seconds: number): { alpha: number };
}

/** Names read from markup are plain strings, so the world checks them and the compiler cannot. */
interface AnyWorld {
  getEventBus(): unknown;
}
interface AnyBus {
  emit(name: string, payload?: object): boolean;
  on(name: string, fn: (payload: Record<string, unknown>) => void, options: object): void;
}

type Request = [name: string, payload?: object];
export interface KeyBinding {
  down: Request;
  up?: Request;
}

/** Makes `<button data-emit>` emit, and `<output data-listen data-field>` show the latest value. */
export function wire(root: HTMLElement, world: AnyWorld): void {
  const bus = world.getEventBus() as AnyBus;
  for (const button of root.querySelectorAll<HTMLElement>('[data-emit]')) {
    button.addEventListener('click', () => bus.emit(button.dataset.emit!));
  }
  // After a pointer's click on any button, Space should go to the game and not press it again.
  root.addEventListener('click', ({ detail, target }) => {
    if (detail > 0 && target instanceof HTMLButtonElement) target.blur();
  });
  for (const output of root.querySelectorAll<HTMLElement>('[data-listen]')) {
    const { listen, field } = output.dataset;
    bus.on(listen!, (payload) => (output.textContent = String(payload[field!])), { latest: true });
  }
}

/** Emits a request as a key goes down, and another as it comes up. Keys go by `event.code`. */
export function bindKeys(world: AnyWorld, keys: Partial<Record<string, KeyBinding>>): void {
  const bus = world.getEventBus() as AnyBus;
  const held = new Set<string>();
  const release = (code: string) => {
    const up = keys[code]?.up;
    if (held.delete(code) && up) bus.emit(...up);
  };

  addEventListener('keydown', (event) => {
    const binding = keys[event.code];
    if (!binding || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLInputElement) return;
    if (event.code === 'Space' && event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    held.add(event.code);
    if (!event.repeat) bus.emit(...binding.down);
  });
  addEventListener('keyup', (event) => release(event.code));
  addEventListener('blur', () => held.forEach(release));
}

/** Runs the ticks that are due each frame, then renders `alpha` of the way to the next. */
export function startLoop(clock: Clock, { render }: { render(alpha: number): void }): void {
  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    // First, so that the loop outlives an error, such as a recording that has filled the memory.
    requestAnimationFrame(frame);
    render(clock.advance((now - (last ?? now)) / 1000).alpha);
    last = now;
  });
}
