/**
 * Rooms whose games outlive the server, in a folder or in Redis. Only Node can import this.
 *
 * @module tickwire/colyseus/storage
 */

export { folderStore } from './folder-store.js';
export { redisStore } from './redis-store.js';
export { hostSavedRoom } from './saved-room.js';

export type { SavedRoomOptions } from './saved-room.js';
export type { Store } from './store.js';
