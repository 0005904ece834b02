// Taking a copy of all that the rules own, and putting it back. src/wasm/checkpoint_exports.c is
// the other side of this.
import { refuse } from './arguments.js';
import type { Tallies } from './backlog.js';
import type { Core, OutsideReader } from './core.js';
import type { Era } from './dormant.js';
import { fail } from './error.js';
import { internal } from './internal.js';
import { JsSystem, jsSystemsOf } from './js-system.js';
import { MemoryImage } from './memory-image.js';
import type { ReferenceType } from './reference-type.js';
import type { SavedRefs } from './refs.js';

/** Room for what C carries across a rewind. */
const CARRIED_SIZE = 64;

interface Saved {
  core: Core;
  /** Counts the world's checkpoints. */
  number: number;
  reloadCount: number;
  simulation: number;
  memory: MemoryImage;
  refs: SavedRefs;
  unread: Map<OutsideReader, Tallies>;
  undeclared: ReferenceType[];
  systems: JsSystem[];
  values: Map<JsSystem, unknown>;
  era: Era;
}

/**
 * A moment that its world can rewind to, from {@link World.checkpoint}. It cannot be saved, and is
 * freed when nothing refers to it.
 */
export class Checkpoint {
  /** @internal */
  [internal]: unknown;
}

export const contentsOf = (checkpoint: Checkpoint) => checkpoint[internal] as Saved;

/** Lets go of the observers that a rewind to it would revive, which otherwise pile up. */
export function forgetEra(checkpoint: Checkpoint): void {
  contentsOf(checkpoint).era = { bySlot: new Map() };
}

/** For each world, the checkpoint that it last took or went back to, and the era that began then. */
const bases = new WeakMap<Core, { number: number; era: Era }>();

function checkMemory(core: Core, call: string): void {
  if (core.ended) throw core.ended;
  if (!core.ownsMemory) {
    fail(
      'WRONG_MODE',
      `An attached world has no ${call}, as it shares its memory with the app. Use snapshot and restore.`,
    );
  }
  if (core.scratch.top === 0) return;
  fail(
    'REENTRANT_CALL',
    `${call} cannot be called from a listener, a system or a chunk loop. Call it once the outer call has returned.`,
  );
}

function checkOwn(core: Core, checkpoint: Checkpoint): Saved {
  if (!(checkpoint instanceof Checkpoint))
    refuse('A checkpoint', 'what `checkpoint` returns', checkpoint);
  if (contentsOf(checkpoint).core === core) return contentsOf(checkpoint);
  return fail(
    'INVALID_ARGUMENT',
    'This checkpoint belongs to another world. Use snapshot and restore to move a state between worlds.',
  );
}

/** Runs `work`, during which systems can change neither the state nor their subscriptions. */
const catchUp = ({ api, refs }: Core, work: () => void) => refs.relay(work, api.catch_up);

export function takeCheckpoint(core: Core, reused?: Checkpoint): Checkpoint {
  checkMemory(core, 'checkpoint');
  core.driver?.[internal].giveWay?.();
  const simulation = core.api.begin_checkpoint();
  const memory = reused === undefined ? new MemoryImage() : checkOwn(core, reused).memory;
  const values = new Map<JsSystem, unknown>();
  const saving = jsSystemsOf(core).filter(({ system }) => system.onCheckpoint);
  if (saving.length > 0)
    catchUp(core, () => saving.forEach((each) => values.set(each, each.save())));
  const unread = new Map([...core.readers].map((each) => [each, each.backlog.save(each.node)]));
  memory.save(core);
  const saved: Saved = {
    core,
    number: ++core.checkpointCount,
    reloadCount: core.reloadCount,
    simulation,
    memory,
    systems: jsSystemsOf(core),
    refs: core.refs.save(),
    unread,
    undeclared: core.types.save(),
    values,
    era: core.observers.dormant.begin(),
  };
  bases.set(core, { number: saved.number, era: saved.era });
  return Object.assign(reused ?? new Checkpoint(), { [internal]: saved });
}

function putBack(core: Core, saved: Saved, silently: boolean): void {
  const { api, scratch } = core;
  const staying = new Set(saved.systems);
  const leaving = jsSystemsOf(core).filter((each) => !staying.has(each));
  if (leaving.length > 0) catchUp(core, () => leaving.reverse().forEach((each) => each.shutDown()));
  for (const each of staying) if (!each.removed) each.noteMembers();
  const open = new Map([...core.readers].map((reader) => [reader.backlog, reader]));

  const revived = core.refs.restore(saved.refs);
  scratch.during(() => {
    const carried = scratch.alloc(CARRIED_SIZE);
    api.carry(carried);
    saved.memory.restore(core);
    core.types.restore(saved.undeclared);
    core.rewindCount++;
    api.resume(carried);
  });

  for (const [reader, tallies] of saved.unread) {
    if (open.delete(reader.backlog)) {
      reader.resume();
      reader.backlog.restore(reader.node, tallies);
    } else reader.stop();
  }
  for (const reader of open.values()) reader.reopen();
  if (!silently) core.observers.revive(saved.era);
  if (staying.size > 0) catchUp(core, () => JsSystem.catchUp(saved.systems, saved.values));
  for (const held of revived) held.settled?.();
}

/**
 * With `silently`, outside code is not notified, as the world is on its way to another tick. The
 * caller then revives the observers of entities.
 */
export function rewind(core: Core, checkpoint: Checkpoint, silently = false): void {
  checkMemory(core, 'rewind');
  const saved = checkOwn(core, checkpoint);
  if (saved.reloadCount !== core.reloadCount)
    fail('WRONG_MODE', 'The checkpoint holds the rules from before a reload. Use a snapshot.');
  core.asOneCall(() => goBack(core, saved, silently));
}

function goBack(core: Core, saved: Saved, silently: boolean): void {
  core.api.begin_rewind(saved.simulation);
  for (const system of saved.systems) system.checkMayReturn();
  putBack(core, saved, silently);

  // No checkpoint holds the entities of a future in which none was taken.
  const { dormant } = core.observers;
  const base = bases.get(core)!;
  if (base.number === saved.number && !silently) dormant.take(base.era, () => true);
  bases.set(core, { number: saved.number, era: dormant.begin() });
  core.api.announce_rewind(!silently);
}
