// What bounds the work and the memory that a peer can cause. docs/guides/rollback.md states them.

export const MAX_PLAYERS = 16;
export const MAX_SPECTATORS = 32;
export const MAX_DELAY = 60;
export const MAX_WINDOW = 240;

/** The names in `requests`. With `player.left` and `player.joined`, a place among them is one byte. */
export const MAX_REQUEST_NAMES = 120;
/** The requests that may wait for a tick. */
export const MAX_PENDING = 4096;

// In bytes.
export const MAX_REQUEST = 512;
export const MAX_PACKET = 1200;
/** What a packet has room for beside its header, and so the most that a player sends in a tick. */
export const MAX_CARGO = 960;

/** How many ticks past the last settled one a player's requests are kept for. */
export const MAX_AHEAD = 1024;
/** The most ticks that one `advance` runs to catch up. */
export const MAX_CATCH_UP = 240;
