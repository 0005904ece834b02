// The bytes that one peer sends to another, when both players send a request on every tick.
import { createWorld, defineSchema } from 'tickwire';
import { Network, playFrame } from '../workloads/rollback/network.js';

const TARGET = 4000;
const [WARM_UP, SECONDS] = [2, 60];
/** What IPv4 and UDP add to a packet. */
const HEADERS = 28;

const PAYLOADS = {
  'one byte': { fields: { keys: 'u8' }, at: (frame) => ({ keys: 1 + (frame % 255) }) },
  'two floats': {
    fields: { x: 'f32', y: 'f32' },
    at: (frame) => ({ x: Math.cos(frame), y: Math.sin(frame) }),
  },
};
const LINKS = {
  clean: { lag: 3 },
  lossy: { lag: 3, jitter: 2, loss: 0.1 },
};

function measure({ fields, at }, link) {
  const schema = defineSchema({ requests: { 'stick.move': fields } });
  const network = new Network(link);
  const peers = [0, 1, 'spectator'].map((id) =>
    network.join(id, createWorld({ schema }), { players: 2, requests: ['stick.move'] }),
  );
  const players = peers.slice(0, 2);
  function play(seconds) {
    for (let i = 0; i < seconds * 60; i++) {
      network.deliver();
      for (const { world, game } of players)
        if (!game.waiting) world.emit('stick.move', at(network.frame));
      for (const peer of peers) playFrame(peer, peer.inbox);
    }
  }

  play(WARM_UP);
  for (const { sent } of peers) sent.clear();
  const before = peers.map(({ game }) => game.confirmedTick);
  play(SECONDS);
  const ticks = Math.min(...peers.map(({ game }, i) => game.confirmedTick - before[i]));
  const busiest = (senders, receivers) =>
    senders
      .flatMap(({ sent }) => receivers.flatMap((id) => sent.get(id) ?? []))
      .reduce((most, each) => (each.bytes > most.bytes ? each : most));
  return {
    ticks,
    routes: {
      'player to player': busiest(players, [0, 1]),
      'player to spectator': busiest(players, ['spectator']),
      'spectator to player': busiest([peers[2]], [0, 1]),
    },
  };
}

const perSecond = (total) => Math.round(total / SECONDS);

for (const [payloadName, payload] of Object.entries(PAYLOADS)) {
  for (const [linkName, link] of Object.entries(LINKS)) {
    const { ticks, routes } = measure(payload, link);
    console.log(`${payloadName}, ${linkName} link, ${(ticks / SECONDS).toFixed(1)} ticks a second`);
    for (const [route, { bytes, packets }] of Object.entries(routes)) {
      console.log(
        `  ${route}: ${perSecond(bytes)} B/s in ${perSecond(packets)} packets, ` +
          `${perSecond(bytes + HEADERS * packets)} B/s with IPv4 and UDP. ` +
          `The target is ${perSecond(bytes) < TARGET ? 'met' : 'MISSED'}.`,
      );
    }
  }
}
