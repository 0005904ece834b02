// The page's world: the C schema, and the events by which the page and its host talk.
import { byReference, defineSchema, type Payload, type Resource, type World } from 'tickwire';
import { type LoggedEvent, RegenerativeSimulation } from 'tickwire/sim';
import { createWorld, type Schema } from './tactics.c';

/** The requests that take in all the others, as their subtypes. */
export const REQUESTS = [
  'unit.order',
  'card.play',
  'unit.offer',
  'turn.end',
  'battle.restart',
] as const;

export type Logged = LoggedEvent<Schema>;
export type Cell = Payload<Schema, 'unit.move'>['to'];
export type Side = Resource<Schema, 'Battle'>['turn'];
export type Kind = Payload<Schema, 'card.shown'>['kind'];
type Request = (typeof REQUESTS)[number] | 'unit.move' | Attack[0];
export type Input = [name: Request, payload: Payload<Schema, Request>];
export type Attack = [name: 'unit.attack' | 'unit.cast', payload: Payload<Schema, 'unit.attack'>];

/** What those at this screen may do. A watcher has no side, and two at one screen have both. */
export interface Rights {
  sides: readonly Side[];
  mayRestart: boolean;
}

const schema = defineSchema({
  events: {
    // To the host, which may ignore them.
    'history.undo': byReference<void>(),
    'preview.wanted': byReference<Attack>(),
    // From the host.
    'history.changed': byReference<{ shown: Logged[]; canUndo: boolean }>(),
    'preview.ready': byReference<Logged>(),
    'rights.changed': byReference<Rights>(),
    'request.refused': byReference<string>(),
  },
});

export type Tactics = World<Schema & typeof schema>;
export type View = RegenerativeSimulation<Schema & typeof schema>;

/** A world that runs no rules. It answers questions, and changes only by logs and `restore`. */
export const createView = (): View => new RegenerativeSimulation(createWorld({ schema }));
