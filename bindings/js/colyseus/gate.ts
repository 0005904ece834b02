// Decides whether what a client sent may reach the rules.
import { REQUESTS } from '../runtime/abi.js';
import { checkArray, checkFunction } from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import { show, TickwireError } from '../runtime/error.js';
import type { Refusal } from './protocol.js';

export type Authorize<Client> = (client: Client, name: string, payload: unknown) => unknown;

export interface Request {
  name: string;
  payload: unknown;
}

/** The id that a request begins with. It is read apart, so that refusing one takes no parsing. */
export function idOf(message: unknown): number | undefined {
  if (!(message instanceof Uint8Array)) return undefined;
  const id = /^\[(\d{1,15}),/.exec(String.fromCharCode(...message.subarray(0, 17)))?.[1];
  return id === undefined ? undefined : Number(id);
}

export class Gate<Client> {
  private readonly listed: Set<unknown>;
  private readonly decoder = new TextDecoder('utf-8', { fatal: true });

  constructor(
    private readonly core: Core,
    /** The option that lists `names`. */
    private readonly option: 'requests' | 'previews',
    names: readonly string[],
    private readonly maxBytes: number,
    private readonly authorize: Authorize<Client>,
  ) {
    checkFunction('The option `authorize`', authorize);
    checkArray(`The option \`${option}\``, names);
    this.listed = new Set(names.map((name) => core.types.declared(name, REQUESTS).name));
  }

  /** Throws only what `authorize` does, or if the world has ended. */
  check(client: Client, message: Uint8Array): Request | Refusal {
    if (message.length > this.maxBytes) {
      return { code: 'TOO_LARGE', reason: `A request may have up to ${this.maxBytes} bytes.` };
    }
    let name: unknown, sent: unknown;
    try {
      [, name, sent] = JSON.parse(this.decoder.decode(message)) as unknown[];
    } catch {
      return { code: 'INVALID', reason: 'The request is not JSON.' };
    }
    if (!this.listed.has(name)) {
      const verb = this.option === 'requests' ? 'takes' : 'previews';
      return {
        code: 'NOT_LISTED',
        reason: `${show(name)} is not a request that this game ${verb}.`,
      };
    }
    const type = this.core.types.declared(name as string, REQUESTS);
    let payload;
    try {
      // `authorize` sees exactly what the rules will, and cannot change it.
      payload = this.core.scratch.during(() => type.readFrozen(type.encode(sent)));
    } catch (error) {
      if (!(error instanceof TickwireError) || error.code !== 'INVALID_VALUE') throw error;
      return { code: 'INVALID', reason: error.message };
    }
    const verdict = this.authorize(client, type.name, payload);
    if (verdict === true) return { name: type.name, payload };
    if (verdict instanceof Promise) {
      verdict.catch(() => {});
      throw new TickwireError(
        'INVALID_ARGUMENT',
        '`authorize` must answer at once. Look players up in onAuth or onJoin.',
      );
    }
    const reason = (typeof verdict === 'string' && verdict) || `You may not send '${type.name}'.`;
    return { code: 'UNAUTHORIZED', reason };
  }
}
