import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** A program that runs beside a test, and is interrupted at its end, as by Ctrl-C. */
export class Background {
  /** Both stdout and stderr. */
  output = '';
  #read = 0;
  #running = true;

  constructor(test, command, args, { cwd, env }) {
    this.child = spawn(command, args, { cwd, env: { ...process.env, ...env }, detached: true });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => (this.output += text));
    }
    /** The exit code, once the program and all that it started have ended. */
    this.ended = once(this.child, 'close').then(([code]) => {
      this.#running = false;
      return code;
    });
    test.after(() => this.interrupt());
  }

  /** Waits until the output matches, after the place of the last match. Returns the match. */
  async prints(pattern) {
    for (const deadline = Date.now() + 300_000; ; await sleep(20)) {
      const match = pattern.exec(this.output.slice(this.#read));
      if (match) {
        this.#read += match.index + match[0].length;
        return match;
      }
      assert.ok(this.#running && Date.now() < deadline, `Expected ${pattern} in:\n${this.output}`);
    }
  }

  interrupt() {
    if (this.#running) process.kill(-this.child.pid, 'SIGINT');
    return this.ended;
  }
}
