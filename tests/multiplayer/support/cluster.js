// Colyseus's Redis presence and driver. Those of 0.16 are the demos'.
import { createRequire } from 'node:module';
import { isCurrent } from './colyseus.js';

const fromDemos = createRequire(new URL('../../../web/', import.meta.url));

export const { RedisDriver, RedisPresence } = isCurrent
  ? await import('../current/cluster.js')
  : { ...fromDemos('@colyseus/redis-driver'), ...fromDemos('@colyseus/redis-presence') };
