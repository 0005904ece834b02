// Runs a match's turns and ticks in its world. src/wasm/match_exports.c is the other side of this.
import { type Address, EVENTS, NO_PLAYER } from '../runtime/abi.js';
import type { Core } from '../runtime/core.js';
import { BUILT_IN_EVENTS } from '../runtime/declaration.js';
import { fail } from '../runtime/error.js';
import { emitAs } from '../runtime/event-bus.js';
import type { Held } from '../runtime/refs.js';
import { type FileBytes, putFile, takeFile } from '../runtime/state.js';
import type { Type, ValueType } from '../runtime/value-type.js';
import { ByteWriter } from './bytes.js';
import { MAX_REQUEST } from './limits.js';
import type { Settings } from './options.js';
import { movesOf, type Notice, NOTICES, type Request, type Turn } from './turn.js';

/** A recording with no body, whose table has these types in order. */
export function describeTypes(core: Core, types: readonly Type[]): FileBytes {
  const addresses = [...types.map((type) => type.address), 0];
  return takeFile(core, (out) => core.api.describe_types(core.scratch.words(addresses), out));
}

export class Rules {
  /** The tick count at the start of the match. */
  readonly firstTick: number;
  /** Names `types`. */
  readonly table: FileBytes;
  /** A notice that a rule has heard, and that no recording can hold as it is not declared. */
  unrecordable: Notice | undefined;
  private running = false;
  /** The requests, and then the notices that are declared. */
  private readonly types: ValueType[];
  private readonly requestCount: number;
  /** The notices that are declared, in the form of requests, by player. */
  private readonly notices = new Map<Notice, Request[]>();

  constructor(
    private readonly core: Core,
    { requests, players }: Pick<Settings, 'requests' | 'players'>,
  ) {
    for (const name of requests.filter((each) => [...BUILT_IN_EVENTS, ...NOTICES].includes(each))) {
      fail('BUILT_IN_EVENT', `Only the world emits '${name}'. Take it out of \`requests\`.`);
    }
    const declared = NOTICES.filter((name) => core.types.find(name)?.layout);
    this.types = [...requests, ...declared].map((name) => core.types.declared(name, EVENTS));
    this.requestCount = requests.length;
    this.table = describeTypes(core, this.types);
    this.firstTick = core.api.tick_count() >>> 0;
    declared.forEach((name, i) => {
      const index = requests.length + i;
      const pack = (player: number) =>
        core.scratch.during(() => this.pack(index, this.types[index].encode({ player })));
      this.notices.set(
        name,
        Array.from({ length: players }, (_, player) => pack(player)),
      );
    });
  }

  /** From here on, `capture` gets the rules' events, and `divert` the requests of outside code. */
  start(capture: Required<Held>['call'], divert: (request: Request) => void): void {
    const { core } = this;
    const requests = this.types.slice(0, this.requestCount).map((type) => type.address);
    const emit = (type: Address, payload: Address) => {
      const index = this.running ? -1 : requests.indexOf(type);
      if (index < 0) return (Object.getPrototypeOf(core) as Core).emit.call(core, type, payload);
      divert(this.pack(index, payload));
      return true;
    };
    const released = () => core.emit === emit && Reflect.deleteProperty(core, 'emit');
    core.scratch.during(() =>
      core.refs.lend({ call: capture, released }, (ref) =>
        core.api.start_match(putFile(core, 'A table', this.table), ref),
      ),
    );
    core.emit = emit;
  }

  /** All calls of `run`, checkpoints and rewinds belong in `work`. */
  during<Result>(work: () => Result): Result {
    const { core } = this;
    const { api, scratch } = core;
    // Their events wait in the world's memory, where they would be rewound.
    const readers = [...core.readers].map((reader) => {
      return { reader, held: takeFile(core, (out) => api.save_reader(reader.node, out)) };
    });
    for (const { reader } of readers) reader.stop();
    api.begin_runs();
    this.running = true;
    try {
      return work();
    } finally {
      this.running = false;
      api.end_runs();
      for (const { reader, held } of readers) {
        const { node } = reader.reopen();
        if (node) scratch.during(() => api.load_reader(node, putFile(core, 'A reader', held)));
      }
    }
  }

  /** Emits a turn, and runs its tick. An error is reported, as it is the same on every peer. */
  run(turn: Turn): void {
    const { api } = this.core;
    for (const move of movesOf(turn)) {
      this.attempt(() =>
        'request' in move
          ? this.emitRequest(move.request, move.player)
          : this.emitNotice(move.notice, move.player),
      );
    }
    const before = api.tick_count();
    try {
      api.tick();
    } catch (error) {
      if (api.tick_count() === before) throw error;
      this.core.report(error);
    }
  }

  /** Whether any bytes are a request that a player may send. */
  isRequest(request: Request): boolean {
    const { api, scratch } = this.core;
    const { length, 0: index } = request;
    if (length === 0 || length > MAX_REQUEST || index >= this.requestCount) return false;
    return (
      scratch.during(() => api.is_request(index, scratch.bytes(request) + 1, length - 1)) === 1
    );
  }

  /** A notice in the form of a request, if the world declares it. */
  packedNotice(name: Notice, player: number): Request | undefined {
    return this.notices.get(name)?.[player];
  }

  private pack(index: number, payload: Address): Request {
    const { core } = this;
    const { address, name } = this.types[index];
    const packed = takeFile(core, (out) => core.api.pack_request(address, payload, out));
    if (packed.length < MAX_REQUEST) return new ByteWriter().byte(index).raw(packed).view();
    return fail(
      'LIMIT_EXCEEDED',
      `'${name}' takes ${packed.length + 1} bytes, and a request in a match may take ${MAX_REQUEST}.`,
    );
  }

  private emitRequest(request: Request, sender: number): void {
    const { api, scratch } = this.core;
    const { length, 0: index } = request;
    scratch.during(() => api.run_request(index, scratch.bytes(request) + 1, length - 1, sender));
  }

  private emitNotice(name: Notice, player: number): void {
    const { api, types } = this.core;
    const packed = this.packedNotice(name, player);
    if (packed) return this.emitRequest(packed, NO_PLAYER);
    if (types.strict && !types.find(name)) return;
    const type = types.event(name);
    if (api.rules_hear(type.address)) this.unrecordable = name;
    emitAs(this.core, type, { player });
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (this.core.ended) throw error;
      this.core.report(error);
    }
  }
}
