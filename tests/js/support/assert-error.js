import assert from 'node:assert/strict';
import { TickwireError } from 'tickwire';

/** Asserts that `error` is a TickwireError with this code, whose message has each of `mentions`. */
export function assertError(error, code, ...mentions) {
  assert.ok(error instanceof TickwireError, `Expected a TickwireError, not ${error?.stack}`);
  assert.equal(error.code, code, `Expected ${code}, not ${error.code}: ${error.message}`);
  for (const mention of mentions) {
    assert.ok(error.message.includes(mention), `Expected "${mention}" in: ${error.message}`);
  }
}

/** The same, for what `call` throws. */
export function assertFails(call, code, ...mentions) {
  assert.throws(call, (error) => {
    assertError(error, code, ...mentions);
    return true;
  });
}
