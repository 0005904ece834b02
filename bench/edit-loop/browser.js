// The time from saving the C starter's game.c to its new rule running in Chromium.
// node bench/edit-loop/browser.js [wasi|emscripten]
/* global document */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { installPackages, installTools } from '../../scripts/install.js';
import { fail, root, run, runNpm } from '../../scripts/processes.js';
import { describeMachine } from '../harness/machine.js';
import { summarise } from '../harness/statistics.js';

const SAVES = 20;
const TARGET_MS = 1000;

const [toolchain = 'wasi'] = process.argv.slice(2);
if (!['wasi', 'emscripten'].includes(toolchain)) fail(`Name wasi or emscripten, not ${toolchain}.`);
installPackages(['.', 'bench', 'web']);
installTools([toolchain, 'chromium']);
runNpm('run --silent prepare');

// Under web/, the project finds the demos' Vite and Tickwire.
mkdirSync(join(root, 'web/build'), { recursive: true });
const project = mkdtempSync(join(root, 'web/build/edit-loop-'));
process.on('exit', () => rmSync(project, { recursive: true }));
run(process.execPath, ['dist/cli/main.js', 'init', project, '--c'], { stdio: 'ignore' });
const game = join(project, 'src/game.c');
const original = readFileSync(game, 'utf8');

const { createServer } = await import(pathToFileURL(createRequire(game).resolve('vite')));
const { tickwire } = await import('tickwire/vite');
const { launch, version } = await import('../harness/engines/chromium.js');
const server = await createServer({
  root: project,
  configFile: false,
  logLevel: 'warn',
  plugins: [tickwire({ toolchain })],
  server: { host: '127.0.0.1', port: 0 },
});
await server.listen();
const browser = await launch('time');

/** In the page: presses the buttons until they score this much. */
function scores(points) {
  document.querySelector('[data-emit="score.reset"]').click();
  document.querySelector('[data-emit="score.add"]').click();
  return document.querySelector('output').value === String(points);
}

const times = [];
try {
  const [page] = await browser.pages();
  await page.goto(server.resolvedUrls.local[0], { timeout: 300_000 });
  for (let save = 1; save <= SAVES; save++) {
    await sleep(500);
    const running = page.waitForFunction(scores, { polling: 10 }, 5 + save);
    const start = performance.now();
    writeFileSync(game, original.replace('request->points', `request->points + ${save}`));
    await running;
    times.push(Math.round(performance.now() - start));
  }
} finally {
  await browser.close();
  await server.close();
}

const { cpu, cores, load } = describeMachine();
const { median, min, max } = summarise(times);
console.log(`${cpu}, ${cores} cores, load ${load}; ${version()}; ${toolchain}`);
console.log(
  `From a save to the new rule: ${median} ms (${min} to ${max}) over ${SAVES} saves. ` +
    `The target of under ${TARGET_MS} ms is ${median < TARGET_MS ? 'met' : 'MISSED'}.`,
);
