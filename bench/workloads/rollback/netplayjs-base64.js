// netplayjs copies each state through JSON, which is quickest for a single string.
import { Columns } from './netplayjs-columns.js';
import { host } from './netplayjs-host.js';

class Game extends Columns {
  bytes = globalThis.Buffer?.from(this.floats.buffer) ?? new Uint8Array(this.floats.buffer);

  serialize() {
    return this.bytes.toBase64?.() ?? this.bytes.toString('base64');
  }

  deserialize(text) {
    if (this.bytes.setFromBase64) this.bytes.setFromBase64(text);
    else this.bytes.write(text, 'base64');
  }
}

export const setUp = (options) => host(new Game(options), options);
