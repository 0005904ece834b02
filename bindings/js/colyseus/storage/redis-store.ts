// Each game is a hash of `version` and `bytes`.
import { checkFunction, checkOptions, refuse } from '../../runtime/arguments.js';
import type { Store } from './store.js';

/** What is used of an ioredis client. */
interface Redis {
  /** Runs a command, and gives its strings as bytes. */
  callBuffer(command: string, args: (string | number | Uint8Array)[]): Promise<unknown>;
}

/** Redis runs a script with nothing else in between. */
const WRITE_IF_NEXT = `
  if tonumber(redis.call('HGET', KEYS[1], 'version') or 0) ~= ARGV[1] - 1 then return 0 end
  redis.call('HSET', KEYS[1], 'version', ARGV[1], 'bytes', ARGV[2])
  return 1`;

/** Keeps games in Redis, through an ioredis client. Its keys are `prefix` and then a game's id. */
export function redisStore(
  redis: Redis,
  options: {
    /** What each key begins with; by default `tickwire:game:`. */
    prefix?: string;
  } = {},
): Store {
  checkFunction("The `callBuffer` of redisStore's ioredis client", redis?.callBuffer);
  const { prefix = 'tickwire:game:' } = checkOptions('redisStore', options, ['prefix']);
  if (typeof prefix !== 'string') refuse('The option `prefix`', 'a string', prefix);
  return {
    async read(game) {
      const fields = await redis.callBuffer('HMGET', [prefix + game, 'version', 'bytes']);
      const [version, bytes] = fields as (Buffer | null)[];
      if (!version) return undefined;
      return { version: Number(version.toString()), bytes: bytes ?? new Uint8Array() };
    },
    async write(game, version, bytes) {
      // ioredis would turn any other array of bytes into text.
      const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      const args = [WRITE_IF_NEXT, 1, prefix + game, version, buffer];
      return Number(await redis.callBuffer('EVAL', args)) === 1;
    },
    async delete(game) {
      await redis.callBuffer('DEL', [prefix + game]);
    },
  };
}
