// Projects as a user makes them: by `tickwire init`, from the tarball, with Vite from npm.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { Background } from './background.js';
import { openPage } from './browser.js';
import { launchDownloader } from './downloads.js';
import { Project } from './project.js';
import { starters } from './starter-files.js';

const { browser, download } = await launchDownloader();
after(() => browser.close());

/** A project of these folders' files, with the packages that a starter asks for. */
export function projectOf(...folders) {
  const project = new Project();
  const options = { recursive: true, verbatimSymlinks: true };
  for (const folder of folders) cpSync(folder, project.path, options);
  cpSync(join(starters, 'packages'), join(project.path, 'node_modules'), options);
  return project;
}

/** The starter for 'js' or 'c', with further files. */
export function starter(language, files = {}) {
  const project = projectOf(join(starters, language));
  project.write(files);
  return project;
}

/** Saves a file with one piece of its text replaced. */
export function edit(project, file, from, to) {
  const text = project.read(file);
  if (!text.includes(from)) throw new Error(`${file} does not have ${from}`);
  project.write({ [file]: text.replace(from, () => to) });
}

/** The text of each part of Vite's overlay, if that is open and its message matches. */
function readOverlay(pattern) {
  const root = document.querySelector('vite-error-overlay')?.shadowRoot;
  const text = (part) => root.querySelector(`[part=${part}]`).textContent;
  if (!root || !new RegExp(pattern, 's').test(text('message-body'))) return undefined;
  const [message, file, frame, all] = ['message-body', 'file', 'frame', 'window'].map(text);
  return { message, file, frame, all };
}

class Tab {
  constructor(server, url, { page, errors }) {
    Object.assign(this, { server, url, page, errors });
  }

  /** Waits until a function gives something in the page, and returns that. */
  async until(condition, ...args) {
    const options = { polling: 20 };
    const handle = await this.page
      .waitForFunction(condition, options, ...args)
      .catch(async (cause) => {
        const overlay = JSON.stringify(await this.page.evaluate(readOverlay, ''));
        throw new Error(
          [condition.name || condition, args, overlay, ...this.errors, this.server.output].join(
            '\n',
          ),
          {
            cause,
          },
        );
      });
    return handle.jsonValue();
  }

  overlay(pattern) {
    return this.until(readOverlay, pattern.source);
  }

  overlayGoes() {
    return this.until(() => !document.querySelector('vite-error-overlay'));
  }

  /** Presses a starter's button, also under the overlay, and returns the score that is shown. */
  async scoreAfter(request) {
    await this.page.$eval(`[data-emit="${request}"]`, (button) => button.click());
    return this.page.$eval('output', (output) => output.textContent);
  }

  /** Clicks on a link, and waits until its file is in the folder. */
  download(selector, folder) {
    return download(() => this.page.click(selector), folder);
  }

  async openAnother(t) {
    return openTab(t, this.server, this.url);
  }
}

async function openTab(t, server, url) {
  const opened = await openPage(browser, 'about:blank');
  t.after(() => opened.page.close());
  await opened.page.goto(url);
  return new Tab(server, url, opened);
}

/** Starts an npm script that serves the project, and opens its page. */
export async function open(t, project, script = 'dev', path = '') {
  const args = ['run', script, '--', '--host', '127.0.0.1', '--port', '0'];
  const server = new Background(t, 'npm', args, { cwd: project.path, env: { NO_COLOR: '1' } });
  const [url] = await server.prints(/http:\/\/127\.0\.0\.1:\d+\//);
  return openTab(t, server, url + path);
}
