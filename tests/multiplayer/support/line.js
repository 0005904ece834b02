import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP proxy to a port on loopback, through which a test spoils one client's connections. */
export async function openLine(t, port) {
  const pairs = new Set();
  const server = createServer((near) => {
    if (line.isDown) return void near.destroy();
    const far = connect(line.port, '127.0.0.1');
    const pair = { near, far };
    pairs.add(pair);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.setNoDelay().pipe(to);
      from.on('error', () => {});
      from.on('close', () => pair.isStalled || (pairs.delete(pair), to.destroy()));
    }
  });
  const line = {
    port,
    /** While it is, new connections are refused. */
    isDown: false,
    /** Holds up the open connections' traffic 'up' to the server, 'down' from it, or both. */
    stall(...ways) {
      for (const pair of pairs) {
        pair.isStalled = true;
        if (ways.includes('up')) pair.near.unpipe();
        if (ways.includes('down')) pair.far.unpipe();
      }
    },
    /** Delivers what a stall held up. */
    flow() {
      for (const pair of [...pairs].filter(({ isStalled }) => isStalled)) {
        pair.isStalled = false;
        pair.near.unpipe().pipe(pair.far);
        pair.far.unpipe().pipe(pair.near);
      }
    },
    cut() {
      for (const { near, far } of pairs) [near, far].forEach((socket) => socket.destroy());
      pairs.clear();
    },
  };
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => (line.cut(), server.close()));
  return Object.assign(line, { url: `http://127.0.0.1:${server.address().port}` });
}
