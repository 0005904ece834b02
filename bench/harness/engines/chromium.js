import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import puppeteer from 'puppeteer-core';
import { browserPrograms } from '../../../scripts/install.js';
import { findProgram, root } from '../../../scripts/processes.js';
import { buildModules } from '../modules.js';
import { output } from '../programs.js';
import { V8_FLAGS } from '../sample.js';

const executablePath = findProgram(...browserPrograms.chromium);

// A page gets the finest clock only when it is isolated.
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

// Left to itself, puppeteer would close the browser on this signal and let the run go on.
process.once('SIGTERM', () => process.exit(1));

export const version = () => output(executablePath, ['--version']).match(/^\D+\d+/)[0];

export const build = buildModules;

function bundle(source) {
  const contents = `
    import { sample } from './sample.js';
    import * as side from ${JSON.stringify(source)};
    export default (plan) => sample(side, plan);`;
  return buildSync({
    stdin: { contents, resolveDir: join(root, 'bench/harness') },
    bundle: true,
    format: 'esm',
    define: { 'process.env.NODE_ENV': '"production"' },
    write: false,
  }).outputFiles[0].text;
}

async function serve(script) {
  const server = createServer(({ url }, response) => {
    const [type, body] = url === '/side.js' ? ['javascript', script] : ['html', '<!doctype html>'];
    response.writeHead(200, { 'Content-Type': `text/${type}`, ...ISOLATION }).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server;
}

export const launch = (meter) =>
  puppeteer.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-component-update',
      '--enable-precise-memory-info',
      `--js-flags=${V8_FLAGS[meter].join(' ')}`,
      // Chromium refuses to start its sandbox as root.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  });

export async function runSide(source, plan) {
  const server = await serve(bundle(source));
  const browser = await launch(plan.meter);
  try {
    const [page] = await browser.pages();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return await page.evaluate(async (plan) => (await import('/side.js')).default(plan), plan);
  } finally {
    await browser.close();
    server.close();
  }
}
