// Follows docs/start/tutorial.md from an empty folder, and checks each "Try it" in both browsers.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { after, test } from 'node:test';
import { launchBrowser } from '../js/support/browser.js';
import { Reader, steps } from '../js/support/tutorial.js';

const PATIENCE = 120_000;
const GOAL = 10;
const PIXELS_PER_STEP = 20;

/** A window to play in. A tab would be hidden by the next, and get no frames. */
class GameWindow {
  errors = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  /** What a player sees. `position` is the knot's, in steps from the middle of the rope. */
  look() {
    return this.page.evaluate((pixels) => {
      const middleOf = (selector) => {
        const { left, right } = document.querySelector(selector).getBoundingClientRect();
        return (left + right) / 2;
      };
      return {
        position: Math.round((middleOf('#knot') - middleOf('#rope')) / pixels) || 0,
        heading: document.querySelector('h1').textContent,
        buttons: [...document.querySelectorAll('button:enabled')].map((b) => b.textContent),
        waiting: document.body.innerText.includes('Waiting for the other player'),
      };
    }, PIXELS_PER_STEP);
  }

  /** Waits until what a player sees passes a check, and returns that. */
  async until(check) {
    for (const deadline = Date.now() + PATIENCE; ; await this.tickPasses()) {
      const seen = await this.look();
      if (check(seen)) return seen;
      assert.deepEqual(this.errors, []);
      assert.ok(Date.now() < deadline, `Expected ${check}, but saw ${JSON.stringify(seen)}`);
    }
  }

  /** Waits for frames that span more than a tick. */
  tickPasses() {
    return this.page.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      const start = await frame();
      while ((await frame()) - start < 20);
    });
  }

  async click(label, count = 1) {
    const button = await this.page.$(`button::-p-text(${label})`);
    await button.click({ count });
  }

  async press(key, count = 1) {
    for (let i = 0; i < count; i++) await this.page.keyboard.press(key);
  }

  /** Drags the slider over every tick. Returns the knot's positions, without repeats. */
  scrub(direction) {
    return this.page.$eval(
      '#time:not([hidden])',
      (slider, direction, pixels) => {
        const ticks = [...Array(Number(slider.max) + 1).keys()];
        const positions = (direction === 'back' ? ticks.reverse() : ticks).map((tick) => {
          slider.value = tick;
          slider.dispatchEvent(new Event('input'));
          return parseFloat(document.querySelector('#knot').style.translate) / pixels;
        });
        return positions.filter((position, i) => position !== positions[i - 1]);
      },
      direction,
      PIXELS_PER_STEP,
    );
  }
}

/** Starts a browser. Returns a function that shows a page until a test ends, in a free window. */
function windowsOf(name) {
  const browser = launchBrowser(name);
  after(async () => (await browser).close());
  const free = [];

  return async (t, url) => {
    const game = free.pop() ?? new GameWindow(await (await browser).newPage({ type: 'window' }));
    t.after(async () => {
      await game.page.goto('about:blank');
      free.push(game);
      assert.deepEqual(game.errors.splice(0), []);
    });
    await game.page.goto(url);
    return game;
  };
}

const browsers = { chromium: windowsOf('chromium'), firefox: windowsOf('firefox') };

async function assertShows(game, position, heading = 'Tug of war') {
  const seen = await game.look();
  assert.deepEqual([seen.position, seen.heading], [position, heading]);
}

async function movesTheKnot(open) {
  const game = await open();
  await assertShows(game, 0);
  await game.click('Pull left');
  await assertShows(game, -1);
  await game.click('Pull right', GOAL + 2);
  await assertShows(game, GOAL + 1);
}

async function hasAWinner(open) {
  const game = await open();
  await game.click('Pull right');
  await game.press('a', GOAL);
  await assertShows(game, 1 - GOAL);
  await game.click('Pull left');
  await assertShows(game, -GOAL, 'Left wins!');
  await game.click('Pull right');
  await assertShows(game, -GOAL, 'Left wins!');
  await game.click('New game');
  await assertShows(game, 0);
  await game.press('l', GOAL + 1);
  await assertShows(game, GOAL, 'Right wins!');
}

/** Pulls toward the middle until one pull is worth more than a step. */
async function pullsWithLuck(game) {
  const deadline = Date.now() + PATIENCE;
  for (let strength = 1; strength === 1;) {
    assert.ok(Date.now() < deadline, 'Every pull still moves the knot one step');
    const { position } = await game.look();
    await game.press(position < 0 ? 'l' : 'a');
    strength = Math.abs((await game.look()).position - position);
    assert.ok([1, 2, 3].includes(strength), `A pull moved the knot ${strength} steps`);
  }
}

/** Right pulls once, and Left until it wins, in sight of all `games`. Returns the knot's path. */
async function playToTheEnd(games, pull) {
  const path = [0];
  while (path.at(-1) > -GOAL) {
    await (path.length === 1 ? pull.right() : pull.left());
    const seen = await Promise.all(
      games.map((game) => game.until(({ position }) => position !== path.at(-1))),
    );
    for (const each of seen) assert.equal(each.position, seen[0].position);
    path.push(seen[0].position);
    // A replay would show two pulls in one tick as one.
    await games[0].tickPasses();
  }
  assert.ok(path[1] > 0);
  for (const game of games) await assertShows(game, path.at(-1), 'Left wins!');
  return path;
}

async function assertReplays(game, path) {
  await game.click('Replay');
  await assertShows(game, 0);
  assert.deepEqual(await game.scrub('forward'), path);
  await assertShows(game, path.at(-1), 'Left wins!');
  assert.deepEqual(await game.scrub('back'), path.toReversed());
  await assertShows(game, 0);
}

async function replays(open) {
  const game = await open();
  const pull = { left: () => game.press('a'), right: () => game.click('Pull right') };
  await assertReplays(game, await playToTheEnd([game], pull));
}

async function playsInTwoWindows(open) {
  const left = await open();
  await left.tickPasses();
  assert.ok((await left.look()).waiting);
  const right = await open('?right');
  for (const [game, own] of [
    [left, 'Pull left'],
    [right, 'Pull right'],
  ]) {
    const { buttons } = await game.until(({ waiting }) => !waiting);
    assert.deepEqual(buttons, [own, 'New game', 'Replay']);
  }

  const pull = { left: () => left.press(' '), right: () => right.click('Pull right') };
  const path = await playToTheEnd([left, right], pull);

  await right.page.reload();
  await right.until(
    ({ position, heading }) => position === path.at(-1) && heading === 'Left wins!',
  );
  await assertReplays(left, path);
}

test('a reader can follow the tutorial', async (t) => {
  const reader = new Reader(t);
  const [button, rule, ruleInC, luck, replay, twoPlayers, ...untested] = steps;
  assert.deepEqual(untested, []);

  /** Plays in both browsers at once. `play` gets a function that opens a window. */
  async function inBoth(t, play) {
    const results = await Promise.allSettled(
      Object.entries(browsers).map(([name, show]) => {
        const open = (query = '') => show(t, reader.url + query);
        return play(open).catch((cause) => {
          throw new Error(`In ${name}: ${cause.message}\n${reader.server.output}`, { cause });
        });
      }),
    );
    for (const { status, reason } of results) if (status === 'rejected') throw reason;
    return results.map(({ value }) => value);
  }

  const take = (step) => reader.withServerStopped(() => reader.follow(step));

  await t.test(button.title, async (t) => {
    await reader.follow(button);
    await inBoth(t, movesTheKnot);
  });

  await t.test(rule.title, async (t) => {
    await take(rule);
    await inBoth(t, hasAWinner);
  });

  await t.test(ruleInC.title, async (t) => {
    await take(ruleInC);
    await inBoth(t, hasAWinner);
    assert.ok(existsSync(reader.pathOf('game.d.c.ts')));
  });

  await t.test(luck.title, async (t) => {
    const games = await inBoth(t, async (open) => {
      const game = await open();
      await game.press('l', 6);
      await game.page.evaluate(() => (window.isFirstLoad = true));
      return game;
    });
    await reader.follow(luck);
    await reader.server.prints(/new rules from/);
    for (const game of games) {
      await assertShows(game, 6);
      await pullsWithLuck(game);
      assert.ok(await game.page.evaluate(() => window.isFirstLoad));
    }
  });

  await t.test(replay.title, async (t) => {
    await take(replay);
    await inBoth(t, replays);
  });

  await t.test(twoPlayers.title, async (t) => {
    await take(twoPlayers);
    await inBoth(t, playsInTwoWindows);
  });

  await t.test('the last two steps change neither the rules nor the view', () => {
    const files = [...replay.blocks, ...twoPlayers.blocks].map(({ file }) => file);
    assert.deepEqual(new Set(files), new Set(['index.html', 'main.js', 'replay.js']));
  });

  await t.test('the finished game also works with the rules in JS', async (t) => {
    const inC = reader.read('main.js');
    const inJs = inC.replace(/.*'\.\/game\.c';/, "import { createGame } from './game.js';");
    assert.notEqual(inJs, inC);
    await reader.withServerStopped(() => reader.write('main.js', inJs));
    await playsInTwoWindows((query = '') => browsers.chromium(t, reader.url + query));
  });
});
