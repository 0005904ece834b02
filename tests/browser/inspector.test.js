import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchTestBrowser, openPage, PATIENCE } from '../js/support/browser.js';
import { buildModule, root, toolchains } from '../js/support/modules.js';
import { fixture } from '../js/support/suites.js';

/* global world, inspector, knight, cast, createGame */

const POLICY =
  "default-src 'none'; img-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";
const PAGE = `<!doctype html><meta name="viewport" content="width=device-width">
  <tickwire-inspector open></tickwire-inspector>
  <script type="module" src="/tests/browser/fixtures/inspector.js"></script>`;

const server = createServer(({ url }, response) => {
  const { pathname } = new URL(url, 'http://localhost');
  const isScript = pathname.endsWith('.js');
  if (isScript && !existsSync(join(root, pathname))) return void response.writeHead(404).end();
  response.setHeader('Content-Security-Policy', POLICY);
  response.setHeader('Content-Type', isScript ? 'text/javascript' : 'text/html');
  const body = isScript ? readFileSync(join(root, pathname), 'utf8') : PAGE;
  // The policy forbids an import map.
  response.end(body.replaceAll(/from ['"]tickwire\/module['"]/g, "from '/dist/module.js'"));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const browser = await launchTestBrowser();
after(() => Promise.all([browser.close(), server.close()]));

const SHOWN = 'section:not([hidden])';
const ROWS = `${SHOWN} > .scroll tbody tr`;

/** Runs `act` on a fresh page, whose console must stay clean. Selectors are for the shadow root. */
async function inspect(act) {
  const { page, errors } = await openPage(browser, `http://127.0.0.1:${server.address().port}/`);
  const texts = (selector) =>
    page.evaluate(
      (selector) =>
        [...inspector.shadowRoot.querySelectorAll(selector)].map((node) =>
          node.cells
            ? [...node.cells].map((cell) => cell.textContent).join(' | ')
            : node.textContent,
        ),
      selector,
    );
  const find = (selector, text = '') =>
    page.evaluateHandle(
      (selector, text) =>
        [...inspector.shadowRoot.querySelectorAll(selector)].find((node) =>
          node.textContent.startsWith(text),
        ),
      selector,
      text,
    );
  const click = async (selector, text) => (await find(selector, text)).click();
  /** Waits for a refresh that shows these texts, or whose texts match a pattern. */
  async function shows(selector, expected) {
    for (const deadline = Date.now() + PATIENCE; ;) {
      const found = await texts(selector);
      try {
        return expected instanceof RegExp
          ? assert.match(found.join('\n'), expected)
          : assert.deepEqual(found, expected);
      } catch (error) {
        if (Date.now() > deadline) throw error;
        await new Promise((resolve) => setTimeout(resolve, 40));
      }
    }
  }
  async function type(selector, text) {
    await (await find(`${SHOWN} ${selector}`)).evaluate((input) => (input.focus(), input.select()));
    await page.keyboard.type(text);
  }
  const tab = (title) => click('[role=tab]', title);
  await act({ page, run: page.evaluate.bind(page), texts, find, click, shows, type, tab });
  assert.deepEqual(errors, []);
  await page.close();
}

async function castByForm({ page, run, click, shows, type, tab }) {
  await tab('Emit');
  await type('[data-field=entityId]', String(await run(() => knight)));
  await type('[data-field=power]', ' 3 ');
  await page.keyboard.press('Enter');
  await shows('[role=status]', /Emitted .*power: 3, kind: "fire" \}/);
  await tab('Events');
  await shows(`${ROWS} button`, ['score.changed', 'unit.damaged', 'spell.cast']);
  await click(`${ROWS} button`, 'score.changed');
  await shows(
    '.chain li',
    /^spell.cast by no system.*\nunit.damaged by combat.*\nscore.changed by score.*\{ score: 3 \}$/,
  );
}

test('a request from the form shows with its chain of causes', () => inspect(castByForm));

test('the form takes every kind of field, and emits nothing for a bad value', () =>
  inspect(async ({ run, find, click, shows, type, tab }) => {
    await run(
      () =>
        void ((window.heard = []), world.listen('order.give', (order) => window.heard.push(order))),
    );
    await tab('Emit');
    await (await find(`${SHOWN} select`)).select('order.give');
    await click('[data-field=urgent]');
    await type('[data-field=at]', '1.5, two');
    await type('[data-field=path]', '{"x": 1, "y": 2}');
    await click('form button');
    await shows('form label:has(:invalid) span', ['at']);
    await type('[data-field=at]', '1.5, 2');
    await click('form button');
    assert.deepEqual(await run(() => window.heard), [
      { urgent: true, at: [1.5, 2], path: [{ x: 1, y: 2 }] },
    ]);
  }));

test('payloads show as text, whatever they hold', () =>
  inspect(async ({ run, texts, click, shows, tab }) => {
    await run(() => {
      const html = '<img src=x><b>';
      const odd = {
        big: 1n,
        get trap() {
          throw new Error('ran');
        },
        bytes: new Uint8Array(1e6),
      };
      odd.self = odd;
      world.emit(html, odd);
      world.set(knight, 'Name', { text: html });
      cast(0, html);
    });
    await shows(
      ROWS,
      /shout: "<img src=x><b>".*\n.*<img src=x><b> .*big: 1n, trap: \(getter\), bytes: Uint8Array \[0, .*…\], … \}$/,
    );
    await click('.prevented button');
    await shows('.chain li', /"<img src=x><b>".*\n.*prevented: too weak/);
    await tab('Entities');
    await shows(ROWS, /Position \{ x: 0.1, y: 0 \} {2}Name \{ text: "<img src=x><b>" \}/);
    assert.deepEqual(await texts('img'), []);
  }));

test('a filter keeps rare events among thousands a tick, and choosing one holds the list', () =>
  inspect(async ({ run, texts, click, shows, type }) => {
    await type('.search', 'UNIT -movement');
    await run(() => {
      const crowd = Array.from({ length: 5000 }, () => world.spawn({ Position: {} }));
      cast(1);
      for (let i = 0; i < 3; i++) world.tick();
      window.last = crowd.at(-1);
    });
    await shows(`${ROWS} button`, ['unit.damaged']);
    await click(`${ROWS} button`);
    await run(() => (cast(2), world.tick()));
    await shows('.tick', ['tick 4']);
    assert.equal((await texts(ROWS)).length, 1);
    await click('label', 'Live');
    await shows(`${ROWS} button`, ['unit.damaged', 'unit.damaged']);
    const last = await run(() => window.last);
    await type('.search', String(last));
    await shows(ROWS, [`4 | unit.moved | movement | { entityId: ${last} }`]);
  }));

test('50,000 entities show a page at a time, by component or by number', () =>
  inspect(async ({ run, texts, find, click, shows, type, tab }) => {
    const state = () => run(() => world.hash() + world.snapshot().length);
    const last = await run(() =>
      Array.from({ length: 49_999 }, (_, hp) => world.spawn({ Health: { hp } })).at(-1),
    );
    const before = await state();
    await tab('Entities');
    await shows(`${SHOWN} .bar span`, ['1–50 of 50,000']);
    const first = await texts(ROWS);
    await click('[aria-label="Next page"]');
    await shows(`${SHOWN} .bar span`, ['51–100 of 50,000']);
    assert.equal(new Set([...first, ...(await texts(ROWS))]).size, 100);
    await (await find(`${SHOWN} select`)).select('Name');
    await shows(ROWS, /^[^\n]*"Knight" \}$/);
    await type('.search', ` ${last}`);
    await shows(`${SHOWN} .detail tbody tr`, ['Health | { hp: 49998 }']);
    assert.equal(await state(), before);
    await run((last) => world.despawn(last), last);
    await shows(`${SHOWN} h2`, [`No entity ${last} is alive`]);
    await type('.search', 'knight');
    await shows(`${SHOWN} h2`, ['No entity knight is alive']);
  }));

test("it names an entity's parent", () =>
  inspect(async ({ run, shows, type, tab }) => {
    const [parent, child] = await run(() => [knight, world.spawn()]);
    await run((child) => world.setParent(child, knight), child);
    await tab('Entities');
    await type('.search', String(child));
    await shows(`${SHOWN} h2`, [`Entity ${child}, child of ${parent}`]);
    await run((child) => world.setParent(child, 0), child);
    await shows(`${SHOWN} h2`, [`Entity ${child}`]);
  }));

test('it lists the posts that wait, the soonest first, with their ids', () =>
  inspect(async ({ run, click, shows, tab }) => {
    const [late, , soon] = await run(() => {
      const bus = world.getEventBus();
      world.tick();
      const ids = [9, 5, 0].map((delay) => bus.post('score.changed', { score: delay }, { delay }));
      bus.cancel(ids[1]);
      return ids;
    });
    await tab('Posts');
    await click('button', 'List posted');
    await shows(ROWS, [
      `${soon} | 2 | score.changed { score: 0 }`,
      `${late} | 11 | score.changed { score: 9 }`,
    ]);
    await run(() => {
      world.tick();
      for (let i = 0; i < 1000; i++) world.getEventBus().post('game.won');
    });
    await click('button', 'List posted');
    await shows(`${SHOWN} .bar span`, ['The next 200 of 1,001 waiting after tick 2']);
  }));

test('it shows subscriptions, resources, systems and warnings', () =>
  inspect(async ({ run, click, shows, type, tab }) => {
    await run(() => {
      for (let i = 0; i < 3; i++) world.onForEntity('unit.damaged', world.spawn(), () => {});
      inspector.options = { ignore: ['unit.damaged', 'score.changed'] };
      [2, 3].forEach((power) => cast(power));
    });
    await tab('Listeners');
    await type('.search', '-spell');
    await shows(ROWS, [
      'game.won | score | JS reader',
      'unit.damaged | combat | JS handler',
      'unit.damaged | score | JS listener',
      'unit.damaged | – | JS listener 3 by key',
    ]);
    await tab('Resources');
    await shows(ROWS, ['Score | { total: 5 }']);
    await tab('Systems');
    await shows(ROWS, /^combat .*\nscore .*\nmovement \| JS \| [\d.]+ ms$/);
    await tab('Warnings (1)');
    await click('button', 'Find');
    await shows(ROWS, /^Repeat \| 'spell.cast'.*\nNever emitted \| 'game.won'.*$/);
  }));

test('the keyboard alone opens, pauses, steps, chooses and closes, and the game hears none of it', () =>
  inspect(async ({ page, run, shows }) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await run(() => (inspector.open = false));
    await press('Tab', 'Enter');
    await run(() =>
      addEventListener('keydown', ({ key }) => console.error(`The game heard ${key}`)),
    );
    await press('Tab', ' ');
    assert.deepEqual(await run(() => [world.paused, world.advance(1).ticks]), [true, 0]);
    await press('Tab', 'Enter', 'Enter');
    await shows('header > *', ['tick 2', 'Resume', 'Step']);
    await press('Tab', 'ArrowRight');
    await shows('[aria-selected=true]', ['Listeners']);
    await press('Home', 'Tab', 'Tab', 'Tab', 'ArrowDown');
    await shows('.chain li', /^unit.moved by movement, in tick 1/);
    await press('Escape');
    await shows(':focus[aria-expanded=false]', ['Tickwire']);
  }));

test('every view fits a phone', () =>
  inspect(async ({ page, run, texts, tab }) => {
    await page.setViewport({ width: 320, height: 568, isMobile: true, hasTouch: true });
    await run(() => cast(1, 'long'.repeat(100)));
    for (const title of await texts('[role=tab]')) {
      await tab(title);
      const outside = await run(() =>
        [inspector, ...inspector.shadowRoot.querySelectorAll('button, input, select, table')]
          .filter((node) => {
            const { left, right } = node.getBoundingClientRect();
            return (
              left < 0 ||
              right > (node === inspector ? 320 : inspector.getBoundingClientRect().right)
            );
          })
          .map((node) => node.outerHTML),
      );
      assert.deepEqual(outside, [], title);
    }
  }));

test('closed, disconnected or without a world, it traces nothing and keeps no timer', () =>
  inspect(async ({ run }) => {
    const costs = await run(async () => {
      let calls = 0;
      const now = performance.now.bind(performance);
      // Both the trace and each refresh read the clock.
      performance.now = () => (calls++, now());
      const changes = [
        () => {},
        () => (inspector.open = false),
        () => ((inspector.open = true), inspector.remove()),
        () => document.body.append(inspector),
        () => (inspector.world = undefined),
      ];
      const costs = [];
      for (const change of changes) {
        change();
        calls = 0;
        world.tick();
        await new Promise((resolve) => setTimeout(resolve, 300));
        costs.push(calls > 0);
      }
      return costs;
    });
    assert.deepEqual(costs, [true, false, false, true, false]);
  }));

test('what it does to a generative world reaches a regenerative one, which it cannot step', () =>
  inspect(async (tools) => {
    const { run, click, shows, tab } = tools;
    await run(async () => {
      const { GenerativeSimulation, RegenerativeSimulation } = await import('/dist/sim/index.js');
      window.client = new RegenerativeSimulation(createGame(), world.snapshot());
      window.host = new GenerativeSimulation(world);
    });
    await castByForm(tools);
    await click('header button', 'Step');
    const [host, client] = await run(async () => {
      inspector.world = window.client.world;
      await window.client.replay(window.host.tick().log);
      return [world.hash(), inspector.world.hash()];
    });
    assert.equal(client, host);
    await shows('.tick, header :disabled', ['Replay · tick 2', 'Pause', 'Step']);
    await shows(`${ROWS} button`, /unit.moved/);
    await tab('Entities');
    await shows(ROWS, /hp: 17/);
    await tab('Emit');
    await shows('[role=status]', /reaches only its listeners/);
  }));

test('it steps a playback', () =>
  inspect(async ({ run, click, shows, tab }) => {
    await run(async () => {
      const { record, Playback } = await import('/dist/sim/index.js');
      const recorder = record(world);
      cast(4);
      world.tick();
      inspector.world = new Playback(createGame(), recorder.finish()).world;
    });
    await click('header button', 'Step');
    await shows('.tick, header :disabled', ['Playback · tick 1', 'Pause']);
    await shows(`${ROWS} button`, /score.changed/);
    await tab('Emit');
    await shows('[role=status]', /takes no requests/);
  }));

test('a disposed world says so, and keeps its events', () =>
  inspect(async ({ run, find, shows, tab }) => {
    await tab('Entities');
    await run((pause) => (cast(1), world.dispose(), pause.click()), await find('header button'));
    await shows('[role=alert]', /has been disposed/);
    await shows('[role=tab]', ['Events', 'Warnings']);
    await shows(`${ROWS} button`, ['score.changed', 'unit.damaged', 'spell.cast']);
    await run(() => ((inspector.open = false), (inspector.open = true)));
    await shows('[role=alert]', /has been disposed/);
  }));

test('a C module that traps on a request shows the trap and the request, until it is reloaded', () =>
  inspect(async ({ run, click, shows, tab }) => {
    const module = await buildModule(fixture('trap.c'), toolchains[0]);
    await run(
      async (url) => {
        inspector.world = (await import(url)).createWorld({ onError() {} });
      },
      module.slice(root.length - 1),
    );
    await tab('Emit');
    await click('form button');
    await shows('[role=alert]', /C code trapped in system 'bomb'/);
    await shows(`${ROWS} button`, ['bomb.light']);

    const farm = await buildModule(fixture('farm/plain.c'), toolchains[0]);
    await run(
      async (url) => inspector.world.reload(await import(url)),
      farm.slice(root.length - 1),
    );
    await shows('[role=alert]', /^\s*$/);
    await tab('Systems');
    await shows(ROWS, /growth/);
  }));

test('an f64 shows in full, and an f32 with the digits that identify it', () =>
  inspect(async ({ run, shows, tab }) => {
    await run(async () => {
      const { createWorld, defineSchema } = await import('/dist/index.js');
      const fields = { wide: 'f64[]', narrow: [{ x: 'f32' }] };
      const schema = defineSchema({
        events: { measured: fields },
        components: { Size: fields },
        resources: { Scale: fields },
      });
      const world = (inspector.world = createWorld({ schema }));
      const wide = [1234567.5, 1048576.125, Math.fround(0.1)];
      const value = { wide, narrow: [{ x: 1234567.5 }, { x: 0.1 }] };
      world.emit('undeclared', 1048576.125);
      world.emit('measured', value);
      world.spawn({ Size: value });
      world.setResource('Scale', value);
    });
    const exact =
      /wide: \[1234567.5, 1048576.125, 0.10000000149011612\], narrow: \[\{ x: 1234567.5 \}, \{ x: 0.1 \}\]/;
    await shows(ROWS, /undeclared \| – \| 1048576.125$/);
    for (const title of ['Events', 'Entities', 'Resources']) {
      await tab(title);
      await shows(ROWS, exact);
    }
  }));

test('the Emit tab tells the outcome of its last press, and of nothing else', () =>
  inspect(async ({ run, click, shows, type, tab }) => {
    const press = async (power) => {
      await type('[data-field=power]', power);
      await click('form button');
    };
    await run(async () => {
      const { createWorld, defineSchema } = await import('/dist/index.js');
      const schema = defineSchema({ requests: { zap: { power: 'i32' } } });
      window.world = inspector.world = createWorld({ schema, onError() {} });
      world.handle('zap', {
        raised: (event) => event.data.power === 0 && event.prevent('too weak'),
        apply({ data: { power } }) {
          if (power === 2) world.emit('zap', { power: 3 });
          if (power === 13) throw new Error('unlucky');
        },
      });
      world.emit('zap', { power: 9 });
    });
    await tab('Emit');
    await shows('[role=status]', ['']);
    await press('2');
    await run(() => world.emit('zap', { power: 9 }));
    await tab('Emit');
    await shows('[role=status]', ['Emitted { power: 2 } in tick 0']);
    await press('two');
    await shows('[role=status]', ['Not emitted. power: Enter a whole number.']);
    await press('0');
    await shows('[role=status]', ['Prevented { power: 0 } in tick 0: too weak']);
    await press('13');
    await shows('[role=status]', ['Failed: unlucky']);
  }));

test('the list of events says when it is held, and when events were dropped', () =>
  inspect(async ({ run, click, shows, type }) => {
    const NOTE = `${SHOWN} .note:not([hidden])`;
    await click(`${SHOWN} .scroll`);
    await run(() => cast(1));
    await shows(NOTE, ['Held, with 3 newer events. Tick Live for more.']);
    await click('label', 'Live');
    await shows(NOTE, []);

    await run(() => Array.from({ length: 2000 }, () => world.spawn()).length);
    await type('.search', 'spell');
    await shows(NOTE, ['The trace dropped 1,003 older events before this filter was set.']);
    await type('.search', 'spawn');
    await shows(NOTE, []);
  }));

test('Escape closes it from outside too, unless the page has a use for that key', () =>
  inspect(async ({ page, run }) => {
    await run(() => {
      document.body.appendChild(document.createElement('button')).focus();
      document.addEventListener('keydown', (event) => event.preventDefault(), { once: true });
    });
    const state = () => run(() => [inspector.open, document.activeElement.localName]);
    await page.keyboard.press('Escape');
    assert.deepEqual(await state(), [true, 'button']);
    await page.keyboard.press('Escape');
    assert.deepEqual(await state(), [false, 'button']);
  }));

test('a double click opens it and presses nothing in it, and another pauses once', () =>
  inspect(async ({ run, find }) => {
    // In this corner, Step appears under the pointer.
    await run(() => ((inspector.open = false), (inspector.style.inset = '8px 8px auto auto')));
    const state = () => run(() => [inspector.open, world.paused, world.tickCount]);
    await (await find('.toggle')).click({ count: 2 });
    assert.deepEqual(await state(), [true, false, 0]);
    await (await find('header button', 'Pause')).click({ count: 2 });
    assert.deepEqual(await state(), [true, true, 0]);
    await (await find('header button', 'Step')).click({ count: 2 });
    assert.deepEqual(await state(), [true, true, 2]);
  }));
