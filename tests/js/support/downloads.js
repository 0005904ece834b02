import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inChromium, launchTestBrowser, PATIENCE } from './browser.js';
import { Project } from './project.js';

/**
 * Starts a browser that saves its downloads. `download(click, folder)` waits for the one that `click`
 * starts, moves it into the folder, and returns its path.
 */
export async function launchDownloader() {
  const { path } = new Project();
  const prefs = {
    'browser.download.folderList': 2,
    'browser.download.dir': path,
    'browser.download.alwaysOpenPanel': false,
  };
  const browser = await launchTestBrowser({ prefs });
  if (inChromium) {
    const session = await browser.target().createCDPSession();
    await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: path });
  }

  // Each browser writes a draft, and renames it. Firefox holds the name with an empty file meanwhile.
  const isWhole = (name) =>
    !/^\.|\.(crdownload|part)$/.test(name) &&
    statSync(join(path, name), { throwIfNoEntry: false })?.size > 0;

  async function download(click, folder) {
    await click();
    for (const deadline = Date.now() + PATIENCE; ; await sleep(20)) {
      const [name, ...drafts] = readdirSync(path);
      if (name && drafts.length === 0 && isWhole(name)) {
        mkdirSync(folder, { recursive: true });
        renameSync(join(path, name), join(folder, name));
        return join(folder, name);
      }
      assert.ok(Date.now() < deadline, 'Nothing was downloaded');
    }
  }
  return { browser, download };
}
