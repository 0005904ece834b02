export { RedisDriver } from '@colyseus/redis-driver';
export { RedisPresence } from '@colyseus/redis-presence';
