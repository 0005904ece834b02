import puppeteer from 'puppeteer-core';
import { browserPrograms } from '../../../scripts/install.js';
import { findProgram } from '../../../scripts/processes.js';
import { serveDemos } from '../../../web/server.js';

export const browserNames = Object.keys(browserPrograms);

/** `npm test` runs a file of page tests once for each browser. */
export const browserName = process.env.TEST_BROWSER || 'chromium';
export const inChromium = browserName === 'chromium';

/** The limit of every wait. It is for a machine that is busy with much else. */
export const PATIENCE = 180_000;

const chromiumFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-component-update',
  // Each window would load two pages for an address bar that nobody sees.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

// With no display, Firefox finds no WebGL unless it is sent to Mesa's software renderer.
const firefoxEnv = {
  EGL_PLATFORM: 'surfaceless',
  LIBGL_ALWAYS_SOFTWARE: '1',
  MOZ_WEBGL_FORCE_EGL: '1',
};

const firefoxPrefs = {
  'webgl.force-enabled': true,
  'gfx.x11-egl.force-enabled': true,
  // Scrollbars take no room, as on a phone and in puppeteer's Chromium.
  'ui.useOverlayScrollbars': 1,
};

/**
 * Starts 'chromium' or 'firefox', headless. Returns puppeteer's Browser. `flags` are Chromium's, and
 * `prefs` Firefox's.
 */
export function launchBrowser(
  name = 'chromium',
  { flags = [], prefs, networkEnabled = true } = {},
) {
  const executablePath = findProgram(...(browserPrograms[name] ?? []));
  if (!executablePath) throw new Error(`${name} is not on PATH. \`npm test\` installs it.`);
  const options =
    name === 'firefox'
      ? {
          browser: 'firefox',
          env: { ...process.env, ...firefoxEnv },
          extraPrefsFirefox: { ...firefoxPrefs, ...prefs },
        }
      : { args: [...chromiumFlags, ...flags] };
  const limits = { timeout: PATIENCE, protocolTimeout: 2 * PATIENCE };
  return puppeteer.launch({ executablePath, networkEnabled, ...limits, ...options });
}

/** Starts the browser of this run. Its pages report no requests, as each of them costs time. */
export function launchTestBrowser(options) {
  return launchBrowser(browserName, { networkEnabled: false, ...options });
}

/** Serves web/ on a free loopback port. Returns `{ url, close }`. */
export function serveWeb(options) {
  return serveDemos({ port: 0, hmr: false, watch: null, ...options });
}

/** Has Vite bundle the demos' packages. Servers that start together would replace each other's. */
export async function bundleWebPackages() {
  const { url, close } = await serveWeb();
  const response = await fetch(`${url}@id/react`);
  await response.text().finally(close);
  if (!response.ok) throw new Error(`Vite did not bundle React: ${response.status}`);
}

/** A blank page of a browser or of one of its contexts. */
export async function newPage(browser, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE);
  return page;
}

/** Opens a page. `errors` collects its console errors and uncaught exceptions. */
export async function openPage(browser, url, options) {
  const page = await newPage(browser, options);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  if (url !== 'about:blank') await page.goto(url);
  return { page, errors };
}

/** For a page that must not be hidden. Firefox puts the tabs of all contexts in one window. */
export const openWindow = (context, url) => openPage(context, url, { type: 'window' });
