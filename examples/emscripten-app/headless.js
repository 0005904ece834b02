// The same app in Node.
import process from 'node:process';
import { RocketEvents, RocketInputEvents } from './build/rules.js';
import { world } from './world.js';

world.listen(RocketEvents.BURST, ({ colour, total }) => {
  process.stdout.write(`Burst ${total} is ${colour}.\n`, () => process.exit());
});
world.emit(RocketInputEvents.LAUNCH, { colour: 'green' });
