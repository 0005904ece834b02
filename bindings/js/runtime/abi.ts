// The functions of src/wasm/, without their `tw_js_` prefix and their first argument, the world.

/** Must equal TW_ABI in src/wasm/host.h. */
export const ABI = 1;

/** A place in the world's memory. 0 is none. */
export type Address = number;
/** The number under which C holds a JS object. */
export type Ref = number;
/** C takes a boolean as it is, and returns 0 or 1. */
type Flag = 0 | 1;

/** In the order of tw_kind. */
export const KINDS = [
  ...(['bool', 'i8', 'i16', 'i32', 'u8', 'u16', 'u32', 'f32', 'f64', 'entity', 'string'] as const),
  ...(['enum', 'struct', 'component', 'resource', 'event', 'request', 'question'] as const),
] as const;
export type Kind = (typeof KINDS)[number];

const kindSet = (...kinds: Kind[]) =>
  kinds.reduce((set, kind) => set | (1 << KINDS.indexOf(kind)), 0);
export const EVENTS = kindSet('event', 'request');
export const REQUESTS = kindSet('request');
export const QUESTIONS = kindSet('question');
export const COMPONENTS = kindSet('component');
export const RESOURCES = kindSet('resource');

export const [OPTIONAL, LIST, ROUTE] = [1, 2, 4];

export interface Api {
  abi(): number;
  open(step: number, maxTicksPerAdvance: number, seed: number): Address;
  adopt(): void;
  set_up(): void;
  close(): void;
  alloc(size: number): Address;
  free(block: Address): void;
  tick_count(): number;
  running_system(): Address;
  running_event(): Address;
  tick(): void;
  advance(seconds: number): number;
  alpha(): number;
  step(): number;
  paused(): Flag;
  set_paused(paused: boolean): void;
  time_scale(): number;
  set_time_scale(scale: number): void;
  random_int(min: number, max: number): number;
  random_float(): number;

  type_count(): number;
  type_by_id(id: number): Address;
  find_type(name: Address): Address;
  resolve_type(name: Address, kinds: number): Address;
  suggest(name: Address, kinds: number, ref: Ref): void;
  describe_type(type: Address, out: Address): void;
  describe_field(type: Address, index: number, out: Address): void;
  scalar(kind: number): Address;
  declare(name: Address, kind: number, base: Address, fields: Address, count: number): Address;
  open_name(name: Address): Address;
  close_name(type: Address): Flag;

  emit(type: Address, payload: Address): Flag;
  emit_changed(type: Address, payload: Address, perKey: boolean): Flag;
  post(type: Address, payload: Address, delay: number): void;
  refer(out: Address, ref: Ref, keyText: Address, key: number, fingerprint: Address): void;
  latest(type: Address, keyText: Address, key: number): Address;
  kept_payload(kept: Address): Address;
  kept_ref(kept: Address): Ref;
  set_kept_ref(kept: Address, ref: Ref): void;
  subscribe(
    system: Address,
    ref: Ref,
    type: Address,
    keyText: Address,
    key: number,
    once: boolean,
    latest: boolean,
  ): Address;
  subscribe_pattern(system: Address, ref: Ref, pattern: Address, once: boolean): Address;
  unsubscribe(node: Address, ref: Ref, forGood: boolean): void;
  listener_count(type: Address): number;
  pattern_count(prefix: Address): number;

  add_reader(system: Address, ref: Ref, types: Address, mode: number, lossless: boolean): Address;
  read(node: Address): number;
  describe_run(node: Address, index: number, out: Address): void;
  reading(node: Address): number;
  missed(node: Address): number;
  retain_events(type: Address): void;
  is_retained(type: Address): Flag;
  clear_events(type: Address): void;
  send_array(type: Address, items: Address, count: number): number;

  spawn(components: Address): number;
  despawn(entity: number): Flag;
  is_alive(entity: number): Flag;
  has(entity: number, type: Address): Flag;
  remove(entity: number, type: Address): Flag;
  get(entity: number, type: Address, out: Address): Flag;
  resource(type: Address): Address;
  find_cell(entity: number, type: Address, field: number): Address;
  set_field(entity: number, type: Address, field: number, cell: Address): void;
  set(entity: number, type: Address, value: Address, given: Address): void;
  query(required: Address, excluded: Address, anyOf: Address): Address;
  query_size(query: Address): number;
  query_has(query: Address, entity: number): Flag;
  list_entities(query: Address, out: Address): void;
  chunks(query: Address, ref: Ref, readOnly: boolean): void;
  chunk_entities(chunk: Address): Address;
  chunk_table(chunk: Address): Address;
  chunk_row(chunk: Address): number;
  chunk_has(chunk: Address, type: Address): Flag;
  chunk_column(chunk: Address, type: Address, offset: number): Address;

  add_system(ref: Ref, name: Address, hooks: number, stage: number, ...lists: Address[]): void;
  remove_system(system: Address): void;
  find_system(name: Address): Address;
  system_enabled(system: Address): Flag;
  set_system_enabled(system: Address, enabled: boolean): void;
  system_ref(system: Address): Ref;

  handle(system: Address, ref: Ref, type: Address, phases: number): Address;
  current_event(): Address;
  describe_event(event: Address, out: Address): void;
  is_a(type: Address, base: Address): Flag;
  edit(event: Address, payload: Address): void;
  prevent(event: Address, reason: Address): void;
  ask(type: Address, payload: Address): void;

  snapshot(out: Address, withRandom: boolean): void;
  restore(snapshot: Address): void;
  hash(out: Address): void;
  start_simulation(mode: number, file: Address): Flag;
  stop_simulation(): void;
  input(type: Address, payload: Address, preview: boolean, out: Address): Flag;
  fail_input(): Flag;
  queue_log(log: Address, ref: Ref): void;
  replay(phases: number): Address;
  replayed_reason(out: Address): void;
  is_replaying(): Flag;
  finish_recording(out: Address): void;
  step_playback(): Flag;
  seek(tick: number): void;
  verify(): void;
  playback(out: Address): void;

  open_tap(ref: Ref): Address;
  switch_tap(tap: Address, on: boolean): void;
  list_subscriptions(ref: Ref): void;
  list_systems(ref: Ref): void;
}
