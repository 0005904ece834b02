// A turn is all that comes into the world before one tick: who left, who joined, and then the
// players' requests. It is kept as bytes, so that turns are quick to compare and small to keep.
import { Cursor } from '../sim/files/cursor.js';
import { ByteWriter } from './bytes.js';
import { MAX_PLAYERS } from './limits.js';

/** Its place among the match's requests, as one byte, and then its payload as files have it. */
export type Request = Uint8Array;
export type Turn = Uint8Array;

/** In the order of their codes, which follow that of a request. */
export const NOTICES = ['player.left', 'player.joined'] as const;
/** The events that a match itself emits: `player.left` and `player.joined`. */
export type Notice = (typeof NOTICES)[number];

export type Move = { player: number } & ({ request: Request } | { notice: Notice });

export const EMPTY_TURN: Turn = /* @__PURE__ */ new Uint8Array();

export function turnOf(moves: readonly Move[]): Turn {
  if (moves.length === 0) return EMPTY_TURN;
  const out = new ByteWriter();
  for (const move of moves) {
    if ('request' in move) out.byte(move.player).block(move.request);
    else out.byte(move.player + MAX_PLAYERS * (1 + NOTICES.indexOf(move.notice)));
  }
  return out.view();
}

/** Throws if the bytes are no turn. */
export function movesOf(turn: Turn): Move[] {
  const moves: Move[] = [];
  if (turn.length === 0) return moves;
  for (const from = new Cursor(turn, 'turn'); from.left;) {
    const code = from.number(MAX_PLAYERS * (1 + NOTICES.length) - 1);
    const [player, kind] = [code % MAX_PLAYERS, Math.floor(code / MAX_PLAYERS)];
    moves.push(kind ? { player, notice: NOTICES[kind - 1] } : { player, request: from.block() });
  }
  return moves;
}
