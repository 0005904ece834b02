import { createWorld, defineSchema } from 'tickwire';
import { wire } from 'tickwire/dom';

const schema = defineSchema({
  requests: { 'score.add': { points: 'i32' }, 'score.reset': {} },
  events: { 'score.changed': { score: 'i32' } },
  resources: { Score: { total: 'i32' } },
});
const world = createWorld({ schema });

function setScore(total) {
  world.setResource('Score', { total });
  world.emit('score.changed', { score: total });
}

world.listen('score.add', ({ points }) => setScore(world.resource('Score').total + points));
world.listen('score.reset', () => setScore(0));

// Connects the data-emit and data-listen attributes in index.html.
wire(document.body, world);
