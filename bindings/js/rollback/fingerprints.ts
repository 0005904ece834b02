// What peers must have in common before they can play.
import { subscriptionsOf } from '../debug/subscriptions.js';
import type { Core } from '../runtime/core.js';
import { readName } from '../runtime/heap.js';
import { checksum } from '../sim/files/checksum.js';
import type { Mismatch, Settings } from './options.js';
import { describeTypes } from './rules.js';

/** Raise this whenever a packet changes, or what the core makes of the same requests. */
const PROTOCOL = 2;

/** In the order in which they are sent. One that differs may well make those after it differ. */
export const ASPECTS = ['release', 'schema', 'settings', 'rules', 'state'] as const;

const ADVICE: Record<Mismatch['differs'], string> = {
  release: 'another release of Tickwire. Load the same build of the game',
  schema: 'another schema. Load the same build of the game',
  settings: "other settings. Give each peer the same `players`, `requests` and world's `step`",
  rules: 'other systems, subscriptions or `version`. Load the same build of the game',
  state: 'another starting state. Give each world the same seed and the same set-up',
};

function rulesOf(core: Core): unknown {
  const { api, heap, refs } = core;
  const systems: unknown[] = [];
  const call = (name: number) =>
    void systems.push(readName(heap, name), api.system_enabled(api.find_system(name)));
  refs.lend({ call }, api.list_systems);
  const subscriptions = subscriptionsOf(core)
    .filter(({ system, kind, language }) => system || kind === 'handler' || language === 'c')
    .map(({ name, kind, key, system }) => [name, kind, key, system]);
  return [systems, subscriptions];
}

export function fingerprintsOf(core: Core, settings: Settings, start: Uint8Array): number[] {
  const sumOf = (...values: unknown[]) =>
    checksum(new TextEncoder().encode(JSON.stringify(values)));
  const stored = core.types.all().filter(({ layout }) => layout.kind !== 'question');
  const prints = {
    release: PROTOCOL,
    schema: checksum(describeTypes(core, stored)),
    settings: sumOf(settings.players, settings.requests, core.api.step()),
    rules: sumOf(settings.version, rulesOf(core)),
    state: checksum(start),
  };
  return ASPECTS.map((aspect) => prints[aspect]);
}

export function findMismatch(
  player: number,
  ours: number[],
  theirs: number[],
): Mismatch | undefined {
  const differs = ASPECTS.find((_, i) => ours[i] !== theirs[i]);
  return differs && { player, differs, message: `Player ${player} has ${ADVICE[differs]}.` };
}
