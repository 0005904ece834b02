import { checkInteger, checkOptions, MAX_U32 } from '../runtime/arguments.js';

/** What each connection may send. */
export interface Limits {
  /** The size of one request, as JSON with its name and id; by default 1,024. */
  bytes?: number;
  /** Messages a second, over time; by default 30. */
  perSecond?: number;
  /** Messages at once; by default 60. A client that sends twice as many is disconnected. */
  burst?: number;
}

export function checkLimits(limits: Limits): Required<Limits> {
  const known = ['bytes', 'perSecond', 'burst'] as const;
  const { bytes = 1024, perSecond = 30, burst = 60 } = checkOptions('`limits`', limits, known);
  const complete = { bytes, perSecond, burst };
  for (const name of known) checkInteger(`The limit \`${name}\``, complete[name], 1, MAX_U32);
  return complete;
}

/** A token bucket that can go into debt, which tells a flood from a client that is only too quick. */
export class Allowance {
  private tokens: number;
  private since = performance.now();

  constructor(private readonly limits: { perSecond: number; burst: number }) {
    this.tokens = limits.burst;
  }

  spend(): 'allowed' | 'tooFast' | 'flood' {
    const { burst, perSecond } = this.limits;
    const now = performance.now();
    this.tokens = Math.min(burst, this.tokens + ((now - this.since) / 1000) * perSecond) - 1;
    this.since = now;
    return this.tokens >= 0 ? 'allowed' : this.tokens >= -burst ? 'tooFast' : 'flood';
  }
}
