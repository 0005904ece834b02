import { checkOptions, isRecord, refuse } from '../runtime/arguments.js';
import { fail } from '../runtime/error.js';
import type { EventName, Payload, PayloadArguments, Schema } from '../runtime/schema.js';
import { watchFocus } from './focus.js';
import { fieldsOf } from './names.js';
import { type Link, linkTo, type Target } from './target.js';

/** The arguments of an `emit`: `[name]` or `[name, payload]`. */
type Emission<S extends Schema> = {
  [Name in EventName<S>]: readonly [name: Name, ...PayloadArguments<Payload<S, Name>>];
}[EventName<S>];

/** What one key emits. Keys that share a binding send `up` when the last of them comes up. */
export interface KeyBinding<S extends Schema = Schema> {
  /** Sent as the key goes down. */
  down?: Emission<S>;
  /** Sent as the key comes up, and also if the window loses the focus while it is down. */
  up?: Emission<S>;
  /** Sends `down` again as the keyboard repeats. By default, a held key sends it once. */
  repeat?: boolean;
}

function checkBinding(link: Link, code: string, binding: KeyBinding): void {
  if (!/^[A-Z]\w+$/.test(code) || /^(Shift|Control|Alt|Meta|Left|Right|Up|Down|Esc)$/.test(code)) {
    const examples = "'KeyW', 'Digit1', 'Space', 'ArrowLeft', 'ShiftLeft' or 'Escape'";
    fail('INVALID_ARGUMENT', `'${code}' is not a KeyboardEvent's code, such as ${examples}.`);
  }
  const { down, up } = checkOptions(`the key '${code}'`, binding, ['down', 'up', 'repeat']);
  for (const emission of [down, up].filter((given) => given !== undefined)) {
    if (!Array.isArray(emission) || typeof emission[0] !== 'string') {
      refuse(`What '${code}' emits`, '[name] or [name, payload]', emission);
    }
    fieldsOf(link.catalog(), emission[0]);
  }
}

/**
 * Emits as keys go down and up. They go by `event.code`, and are left alone in a text field and
 * with Ctrl, Alt or Meta. Returns a function that undoes it.
 *
 * ```js
 * bindKeys(world, { Space: { down: ['ball.launchRequest'] } });
 * ```
 *
 * @throws `INVALID_ARGUMENT` for a key such as `'w'`, in place of the code `'KeyW'`.
 */
export function bindKeys<S extends Schema>(
  world: Target<S>,
  keys: Readonly<Record<string, KeyBinding<NoInfer<S>>>>,
): () => void {
  const link = linkTo(world);
  if (!isRecord(keys)) refuse('The keys', 'an object', keys);
  const bindings = new Map(Object.entries(keys as object as Record<string, KeyBinding>));
  bindings.forEach((binding, code) => checkBinding(link, code, binding));
  const held = new Set<string>();
  const listening = new AbortController();
  const { signal } = listening;
  const isForFocus = watchFocus(signal);

  function send(emission: KeyBinding['down']) {
    try {
      if (emission) link.bus.emit(emission[0], emission[1]);
    } catch (error) {
      link.report(error);
    }
  }

  function release(code: string) {
    if (!held.delete(code)) return;
    const binding = bindings.get(code)!;
    if (![...held].some((other) => bindings.get(other) === binding)) send(binding.up);
  }

  const releaseAll = () => held.forEach(release);

  function onKeyDown(event: KeyboardEvent) {
    const { code, ctrlKey, altKey, metaKey } = event;
    const binding = bindings.get(code);
    if (!binding || event.defaultPrevented || event.isComposing) return;
    const isShortcut = (ctrlKey || altKey || metaKey) && !/^(Control|Alt|Meta)/.test(code);
    if (isShortcut || isForFocus(event)) return;
    event.preventDefault();
    if (event.repeat && held.has(code) && !binding.repeat) return;
    held.add(code);
    send(binding.down);
  }

  function onKeyUp(event: KeyboardEvent) {
    if (held.has(event.code)) event.preventDefault();
    // macOS sends no keyup for the keys that come up while Command is down.
    if (event.key === 'Meta') releaseAll();
    else release(event.code);
  }

  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', onKeyUp, { signal, capture: true });
  addEventListener('blur', releaseAll, { signal });

  return () => {
    listening.abort();
    releaseAll();
  };
}
