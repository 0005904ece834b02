// Does what docs/start/tutorial.md tells its reader to do, by the language of each block:
//
//   sh         is typed, line by line
//   diff FILE  is a change to that file
//   js FILE    is the whole of that file, as is a block of any other language
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Background } from './background.js';
import { blocksOf } from './markdown.js';
import { root } from './modules.js';
import { tarball } from './package.js';
import { Project } from './project.js';

/** The page's sections that have blocks, in order, each as `{ title, blocks }`. */
export const steps = readFileSync(join(root, 'docs/start/tutorial.md'), 'utf8')
  .split(/^#+ /m)
  .map((section) => ({
    title: section.split('\n')[0],
    blocks: blocksOf(section),
  }))
  .filter(({ blocks }) => blocks.length > 0);

function patch(text, diff) {
  const lines = diff.split(/^/m);
  const without = (mark) => lines.flatMap((line) => (line[0] === mark ? [] : line.slice(1)));
  const parts = text.split(without('+').join(''));
  assert.equal(parts.length, 2, `This should fit in exactly one place:\n${diff}`);
  return parts.join(without('-').join(''));
}

const SERVE = 'npm run dev';

/** Someone with an empty folder. What they start is stopped at the end of `test`. */
export class Reader {
  /** The dev server and its address, while it runs. */
  server;
  url;
  #project = new Project();
  #folder = '.';
  #test;

  constructor(test) {
    this.#test = test;
  }

  pathOf(file) {
    return join(this.#project.path, this.#folder, file);
  }

  read(file) {
    return readFileSync(this.pathOf(file), 'utf8');
  }

  write(file, text) {
    writeFileSync(this.pathOf(file), text);
  }

  async follow({ blocks }) {
    for (const { language, file, code } of blocks) {
      if (language === 'sh') {
        for (const line of code.trim().split('\n')) await this.#type(line);
      } else {
        assert.ok(file, `This block should name its file:\n${code}`);
        this.write(file, language === 'diff' ? patch(this.read(file), code) : code);
      }
    }
  }

  /** Makes changes with the server stopped, so that no late notice of one reloads the next page. */
  async withServerStopped(change) {
    await this.server.interrupt();
    await change();
    await this.#type(SERVE);
  }

  async #type(line) {
    const [command, ...args] = line.split(' ');
    const start = (args) =>
      new Background(this.#test, command, args, {
        cwd: this.pathOf('.'),
        env: { NO_COLOR: '1', npm_config_prefer_offline: 'true', npm_config_audit: 'false' },
      });

    if (command === 'cd') {
      this.#folder = join(this.#folder, args[0]);
    } else if (line === SERVE) {
      this.server = start([...args, '--', '--host', '127.0.0.1', '--port', '0']);
      [this.url] = await this.server.prints(/http:\/\/127\.0\.0\.1:\d+\//);
    } else {
      const isInstall = line.startsWith('npm install ');
      const program = start(args.map((arg) => (isInstall && arg === 'tickwire' ? tarball : arg)));
      assert.equal(await program.ended, 0, `${line}\n${program.output}`);
    }
  }
}
