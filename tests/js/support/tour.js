// One program for every host. It shows that both kinds of world share a runtime with `System`,
// the errors and the optional entry points, which a second copy of the package would break.
import { installedProject } from './package.js';
import { cExample } from './readme.js';

function tour({ tickwire, sim, debug, game }) {
  const schema = tickwire.defineSchema({ events: { 'brick.destroyed': { points: 'i32' } } });

  class Breaker extends tickwire.System {
    onUpdate() {
      this.eventBus.emit('brick.destroyed', { points: 10 });
    }
  }

  const [js, c] = [(options) => tickwire.createWorld({ schema, ...options }), game.createWorld].map(
    (createWorld) => {
      const create = () => createWorld({ systems: [new Breaker({ name: 'breaker' })] });
      const world = create();
      const trace = debug.trace(world);
      const recorder = sim.record(world);
      world.tick();
      world.tick();
      const playback = new sim.Playback(create(), recorder.finish());
      playback.seek(1);
      let refused;
      try {
        world.emit('brick.destroyed', { points: 'ten' });
      } catch (error) {
        refused = error instanceof tickwire.TickwireError;
      }
      const data = trace.events().map((event) => event.data);
      return { data, tick: playback.world.tickCount, refused };
    },
  );
  return JSON.stringify({ js, c });
}

const brick = { points: 10 };

/** What the tour gives, as JSON. */
export const expected = {
  js: { data: [brick, brick], tick: 1, refused: true },
  c: { data: [brick, { score: 10 }, brick, { score: 20 }], tick: 1, refused: true },
};

export const byName = {
  tickwire: 'tickwire',
  sim: 'tickwire/sim',
  debug: 'tickwire/debug',
  game: './build/game.js',
};

export const byPath = {
  tickwire: './node_modules/tickwire/dist/index.js',
  sim: './node_modules/tickwire/dist/sim/index.js',
  debug: './node_modules/tickwire/dist/debug/index.js',
  game: './unbundled/game.js',
};

export const byImport = (name, specifier) => `import * as ${name} from '${specifier}';`;
export const byRequire = (name, specifier) => `const ${name} = require('${specifier}');`;

/** A program that loads the modules, and calls the function named `report` with the tour's result. */
export function tourSource(specifiers, report, load = byImport) {
  const loads = Object.entries(specifiers).map((entry) => load(...entry));
  return `${loads.join('\n')}\n${report}((${tour})({ ${Object.keys(specifiers)} }));\n`;
}

/** A project with the tarball installed, and the README's C built for `byName` and for `byPath`. */
export function tourProject(files) {
  const project = installedProject({ ...files, 'game.c': cExample.c });
  const build = (...args) =>
    project.run('node_modules/.bin/tickwire', ['build', 'game.c', ...args]);
  build('--out', 'build');
  build('--out', 'unbundled', '--runtime', 'node_modules/tickwire/dist');
  return project;
}
