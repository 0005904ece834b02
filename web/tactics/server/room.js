// One battle: the same C rules as the local game, two seats and some watchers, saved after each move.
import { Room } from '@colyseus/core';
import { hostSavedRoom } from 'tickwire/colyseus/storage';
import { chooseInput } from '../bot.js';
import { createWorld } from '../build/tactics.js';
import { SIDES } from '../sides.js';

const BOT = SIDES.indexOf('ember');
const BOT_PAUSE_MILLISECONDS = 500;

export class TacticsRoom extends Room {
  /** `game` and `bot` are the client's, and `store` is the server's. */
  async onCreate({ game, bot, store }) {
    // With 32 random bytes, no player can work out the deck or the next roll.
    const world = createWorld({ seed: crypto.getRandomValues(new Uint8Array(32)) });
    if (bot === true) world.setResource('Bot', { side: SIDES[BOT] }); // a save replaces this
    this.host = await hostSavedRoom(this, world, {
      game,
      store,
      requests: [
        'unit.move',
        'unit.attack',
        'unit.cast',
        'card.play',
        'unit.offer',
        'turn.end',
        'battle.restart',
      ],
      seats: 2,
      watchers: 30,
      history: 50,
      // The rules see to whose turn it is, but they do not know who is seated.
      authorize: (client, name) =>
        name !== 'battle.restart' || this.mayRestart || 'Finish this battle first.',
      onInput: () => this.moveBot(),
      onResume: () => this.moveBot(),
    });
    if (this.hasBot) this.host.seat(BOT);
    await this.setPrivate(); // only its link leads here
  }

  get hasBot() {
    return Boolean(this.host.world.resource('Bot').side);
  }

  get mayRestart() {
    const { world, seats } = this.host;
    return this.hasBot || seats.includes('free') || Boolean(world.resource('Battle').winner);
  }

  /** Each of its inputs leads back here, through `onInput`. The room's clock stops with the room. */
  async moveBot() {
    if (!this.hasBot) return;
    await new Promise((resolve) => this.clock.setTimeout(resolve, BOT_PAUSE_MILLISECONDS));
    const input = chooseInput(this.host, BOT);
    if (input) this.host.input(...input, { player: BOT });
  }
}
