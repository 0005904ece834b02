// One peer of a match. The page with two peers and the online page differ only in `send`.
import { type RollbackOptions, RollbackSimulation } from 'tickwire/rollback';
import { createWorld, type Schema } from './arena.c';

export type Game = RollbackSimulation<Schema>;
type Options = Pick<RollbackOptions<Schema>, 'player' | 'send' | 'onDesync' | 'onMismatch'>;

export const NAMES = ['Azure', 'Ember'];
export const COLOURS = ['#5ee6ff', '#ff8a5c'];

/** Two thirds of a second, which covers the slowest round trip that the sliders can make. */
const WINDOW = 40;

export function createGame(seed: number, options: Options): Game {
  return new RollbackSimulation(createWorld({ seed }), {
    players: 2,
    requests: ['match.start', 'fighter.press', 'fighter.steer', 'fighter.dash'],
    window: WINDOW,
    ...options,
  });
}
