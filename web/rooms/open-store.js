import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { folderStore, redisStore } from 'tickwire/colyseus/storage';

// It is outside web/, or the pages' server would hand out the saves, secrets and all.
const DEFAULT_FOLDER = fileURLToPath(new URL('../../saved-games', import.meta.url));

/** Where games are kept. Returns the `store`, and `close` if it holds a connection. */
export function openStore({ REDIS_URL, SAVES_FOLDER }) {
  if (!REDIS_URL) return { store: folderStore(SAVES_FOLDER || DEFAULT_FOLDER) };
  const redis = new Redis(REDIS_URL);
  return { store: redisStore(redis), close: () => redis.disconnect() };
}
