import puppeteer from 'puppeteer-core';
import { browserPrograms } from '../../../scripts/install.js';
import { findProgram } from '../../../scripts/processes.js';
import { serveDemos } from '../../../web/server.js';

const chromiumFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-component-update',
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** Starts 'chromium' or 'firefox', headless. Returns puppeteer's Browser. `flags` are Chromium's. */
export function launchBrowser(name = 'chromium', flags = []) {
  const executablePath = findProgram(...browserPrograms[name]);
  if (!executablePath) throw new Error(`${name} is not on PATH. \`npm test\` installs it.`);
  const options =
    name === 'firefox' ? { browser: 'firefox' } : { args: [...chromiumFlags, ...flags] };
  return puppeteer.launch({ executablePath, ...options });
}

/** Serves web/ on a free loopback port. Returns `{ url, close }`. */
export function serveWeb(options) {
  return serveDemos({ port: 0, hmr: false, watch: null, ...options });
}

/** Opens a page. `errors` collects its console errors and uncaught exceptions. */
export async function openPage(browser, url) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  await page.goto(url);
  return { page, errors };
}
