// From names to one world's types. The core is asked about each only once, when it is first used.
import { type Address, EVENTS } from './abi.js';
import type { Boundary } from './boundary.js';
import { BUILT_IN_EVENTS, isEventKind } from './declaration.js';
import { fail } from './error.js';
import { readName } from './heap.js';
import { type Envelope, ReferenceType } from './reference-type.js';
import { type CompiledCodecs, type Type, ValueType } from './value-type.js';

const MIN_IDLE_NAMES = 256;
const MAX_WARNINGS = 100;

const subjectOf = (name: string) => name.slice(0, name.indexOf('.') + 1);

export class Registry {
  /** Whether to refuse undeclared names. */
  strict = false;
  /** The names that a schema lists with `byReference`. */
  readonly listed: string[] = [];
  private readonly byName = new Map<string, Type>();
  private readonly byId: ValueType[] = [];
  private readonly undeclared = new Set<ReferenceType>();
  /** How many types there were at the first checkpoint. No rewind takes those away. */
  private lasting: number | undefined;
  private sweepAt = MIN_IDLE_NAMES;
  private subjects = { typeCount: 0, names: new Set<string>() };
  private readonly warned = new Set<string>();

  constructor(
    private readonly boundary: Boundary,
    private readonly compiled: CompiledCodecs,
  ) {}

  /** The same for another instance, which the boundary now has. */
  renewed(compiled: CompiledCodecs): Registry {
    const registry = new Registry(this.boundary, compiled);
    registry.strict = this.strict;
    for (const name of this.listed) registry.listByReference(name);
    return registry;
  }

  /** An event to emit or listen to, declared or not. */
  event(name: string): Type {
    const type = this.byName.get(name) ?? this.find(name) ?? this.openUndeclared(name);
    return type.kindBit & EVENTS ? type : this.refuse(name, EVENTS);
  }

  declared(name: string, kinds: number): ValueType {
    const type = this.byName.get(name) ?? this.find(name);
    return type?.layout && type.kindBit & kinds ? (type as ValueType) : this.refuse(name, kinds);
  }

  find(name: string): Type | undefined {
    const { api, scratch } = this.boundary;
    const known = this.byName.get(name);
    const address = known ? 0 : scratch.during(() => api.find_type(scratch.name(name)));
    return address ? this.add(address) : known;
  }

  withId(id: number): ValueType {
    return this.byId[id] ?? this.add(this.boundary.api.type_by_id(id));
  }

  /** The type of an event as C gives it: by an id, or with 0 by the ref of its payload. */
  ofEvent(id: number, payload: Address): Type {
    return id ? this.withId(id) : (this.boundary.refs.held[payload] as Envelope).type;
  }

  /** The declared events, questions, components and resources, in order of declaration. */
  all(): ValueType[] {
    const types = Array.from({ length: this.boundary.api.type_count() }, (_, i) =>
      this.withId(i + 1),
    );
    return types.filter(({ layout }) => layout.kind !== 'enum' && layout.kind !== 'struct');
  }

  listByReference(name: string): void {
    if (this.find(name))
      fail('INVALID_SCHEMA', `'${name}' is already declared. Rename one of the two.`);
    this.byName.set(name, new ReferenceType(this.boundary, name));
    this.listed.push(name);
  }

  /** " Did you mean ...?", or nothing. */
  suggest(name: string, kinds: number): string {
    const { api, heap, refs, scratch } = this.boundary;
    let hint = '';
    const take = { call: (text: Address) => void (hint = readName(heap, text)) };
    scratch.during(() => refs.lend(take, (ref) => api.suggest(scratch.name(name), kinds, ref)));
    return hint;
  }

  /** The undeclared names that are open, for a checkpoint. */
  save(): ReferenceType[] {
    this.lasting ??= this.boundary.api.type_count();
    return [...this.undeclared];
  }

  restore(undeclared: readonly ReferenceType[]): void {
    const later = this.byId.splice(this.lasting! + 1).filter(Boolean);
    for (const { name } of [...later, ...this.undeclared]) this.byName.delete(name);
    this.undeclared.clear();
    for (const type of undeclared) this.open(type);
  }

  private open(type: ReferenceType): Type {
    this.undeclared.add(type);
    this.byName.set(type.name, type);
    return type;
  }

  private add(address: Address): ValueType {
    const type = new ValueType(this.boundary, address, this.compiled);
    const { id, kind, name } = type.layout;
    if (kind !== 'enum' && kind !== 'struct') this.byName.set(name, type);
    return (this.byId[id] = type);
  }

  /** The core words the error, so that C and JS get the same one. */
  private refuse(name: string, kinds: number): never {
    const { api, scratch } = this.boundary;
    scratch.during(() => api.resolve_type(scratch.name(name), kinds));
    return fail('INVALID_SCHEMA', `'${name}' was used by reference before C declared it.`);
  }

  private openUndeclared(name: string): Type {
    if (name === '' || name.includes('*')) {
      fail('INVALID_ARGUMENT', `'${name}' is not an event's name. Only listeners take patterns.`);
    }
    if (this.strict) this.refuse(name, EVENTS);
    this.warnIfNear(name);
    if (this.undeclared.size >= this.sweepAt) this.sweep();
    return this.open(new ReferenceType(this.boundary, name));
  }

  /** Forgets the names that nothing uses, so that a game may make up names without end. */
  private sweep(): void {
    for (const type of this.undeclared) {
      if (type.holds > 0 || !this.boundary.api.close_name(type.address)) continue;
      this.undeclared.delete(type);
      this.byName.delete(type.name);
    }
    this.sweepAt = MIN_IDLE_NAMES + 2 * this.undeclared.size;
  }

  private warnIfNear(name: string): void {
    const subject = subjectOf(name);
    if (!subject || this.warned.has(name) || this.warned.size >= MAX_WARNINGS) return;
    const typeCount = this.boundary.api.type_count();
    if (this.subjects.typeCount !== typeCount) {
      const events = this.all().filter(
        (type) => isEventKind(type.layout.kind) && !BUILT_IN_EVENTS.includes(type.name),
      );
      this.subjects = { typeCount, names: new Set(events.map((type) => subjectOf(type.name))) };
    }
    if (!this.subjects.names.has(subject)) return;
    this.warned.add(name);
    const hint = this.suggest(name, EVENTS);
    console.warn(`tickwire: '${name}' is not declared, so C will not hear it.${hint}`);
  }
}
