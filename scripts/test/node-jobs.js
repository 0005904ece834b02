import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { currentNodePath } from '../install.js';
import { root } from '../processes.js';
import {
  cores,
  currentNode,
  demos,
  dist,
  packages,
  starters,
  tarball,
  webPackages,
} from './setup.js';

const { tests, web, currentColyseus } = packages;

/** By folder of tests/. */
const PARTS = {
  js: {
    tools: ['wasi', 'emscripten', 'cc', 'clang', 'cmake', 'make', 'jsc', 'chromium'],
    needs: [dist, tests, currentColyseus],
  },
  browser: {
    tools: ['wasi', 'emscripten', 'cc', 'cmake', 'make', 'chromium', 'firefox', 'softwareGl'],
    needs: [tests, web, demos, cores.wasi.debug],
  },
  multiplayer: {
    tools: ['wasi', 'chromium', 'firefox', 'redis'],
    needs: [tests, web, currentColyseus, demos, cores.wasi.debug],
  },
};

/** The shared builds that a file waits for, by what it imports or passes to the compiler. */
const SHARED = [
  [
    /support\/(suites|brawl|scene)\.js|\btoolchains\b/,
    cores.wasi.release,
    cores.emscripten.release,
  ],
  [/'--debug'|support\/crashes\.js/, cores.wasi.debug, cores.emscripten.debug],
  [/\bserveWeb\b/, webPackages],
  [/support\/(package|tour|tutorial)\.js/, tarball],
  [/support\/starter\.js/, starters],
  [/site\/start\.js/, packages.site],
  [/installCurrentNode/, currentNode],
];

const USES_EITHER_BROWSER = /launchTestBrowser|support\/(downloads|starter|wired-page)\.js/;
const USES_EITHER_COLYSEUS = /support\/(colyseus|counter|linked)\.js/;

/** A job for a file of node:test, and another for each further configuration that it runs in. */
export function nodeJobs(file) {
  const part = file.split('/')[1];
  const code = readFileSync(join(root, file), 'utf8');
  const shared = SHARED.flatMap(([pattern, ...jobs]) => (pattern.test(code) ? jobs : []));
  const job = (name, env, node = process.execPath, ...more) => ({
    name,
    steps: [[node, '--test-reporter=spec', file]],
    env,
    tools: PARTS[part].tools,
    needs: [...PARTS[part].needs, ...shared, ...more],
  });

  if (USES_EITHER_BROWSER.test(code)) {
    const browsers = process.env.TEST_BROWSER
      ? [process.env.TEST_BROWSER]
      : ['firefox', 'chromium'];
    return browsers.map((name) => job(`${file} in ${name}`, { TEST_BROWSER: name }));
  }
  if (!USES_EITHER_COLYSEUS.test(code)) return [job(file)];
  const env = { COLYSEUS_LINE: 'current' };
  return [job(file), job(`${file} on the current Colyseus`, env, currentNodePath, currentNode)];
}
