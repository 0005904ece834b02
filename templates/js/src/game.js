import { createWorld, defineSchema } from 'tickwire';

const schema = defineSchema({
  requests: { 'score.add': { points: 'i32' }, 'score.reset': {} },
  events: { 'score.changed': { score: 'i32' } },
  resources: { Score: { total: 'i32' } },
});

/** The rules know nothing of the page, so a test can run them too. */
export function createGame(options) {
  const world = createWorld({ ...options, schema });

  function setScore(total) {
    world.setResource('Score', { total });
    world.emit('score.changed', { score: total });
  }

  // Handlers are rules, and change the state. The page's listeners only show it.
  world.handle('score.add', {
    apply: ({ data }) => setScore(world.resource('Score').total + data.points),
  });
  world.handle('score.reset', { apply: () => setScore(0) });
  return world;
}
