/* global bus, worker, heard, reported, messages, log, settle, inWorker, start, dom */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { build } from 'esbuild';
import { inChromium, launchTestBrowser, openPage } from '../js/support/browser.js';
import { buildModule, root, toolchains } from '../js/support/modules.js';
import { bundleReact } from '../js/support/react.js';
import { scratchFolder } from '../js/support/scratch.js';
import { serveFiles } from '../js/support/site.js';

const WORKER = `
  import { defineSchema, System } from 'tickwire';
  import { serve } from 'tickwire/worker';
  import { createWorld } from './bridge.js';

  const schema = defineSchema({
    events: {
      'gold.changed': { gold: 'i32' },
      'hero.hurt': { entityId: 'entity', amount: 'i32' },
      'hero.slain': { $extends: 'hero.hurt' },
      'clock.ticked': { tick: 'u32' },
    },
    requests: { 'gold.set': { gold: 'i32' } },
  });
  const world = createWorld({ schema });
  const bus = world.getEventBus();
  world.listen('gold.set', (gold) => bus.emitChanged('gold.changed', gold));
  class Clock extends System {
    onUpdate() {
      for (let i = 0; i < 3; i++) world.emit('clock.ticked', { tick: world.tickCount });
    }
  }
  world.addSystem(new Clock({ name: 'clock' }));
  Object.assign(globalThis, { world, bus });
  addEventListener('message', async ({ data }) => {
    if (data.run) postMessage({ result: await (0, eval)('(' + data.run + ')')() });
  });
  serve(world, { loop: !location.search.includes('manual') });`;

const PAGE = `<!doctype html><script type="module">
  import * as dom from 'tickwire/dom';
  import { TickwireError } from '/dist/runtime/error.js';
  import { connect } from 'tickwire/worker';

  const [heard, reported, messages] = [[], [], []];
  const describe = (error) => (error instanceof TickwireError ? error.code : 'plain') + ': ' + error.message;
  const onError = (error, { event }) => reported.push(describe(error) + (event ? ' @' + event : ''));
  const inWorker = (run) => new Promise((resolve) => {
    worker.onmessage = ({ data }) => 'result' in data && resolve(data.result);
    queueMicrotask(() => worker.postMessage({ run: String(run) }));
  });
  async function start(url, late) {
    globalThis.worker = new Worker(url, { type: 'module' });
    if (late) await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
    globalThis.bus = await connect(worker, { onError }).catch((error) => {
      throw new Error(describe(error));
    });
    worker.addEventListener('message', ({ data }) => {
      if (data.tickwire && data.tickwire[0][0] !== 'ready') messages.push(data.tickwire);
    });
  }
  Object.assign(globalThis, {
    dom, heard, reported, messages, inWorker, start,
    log: (label) => (payload) => heard.push([label, payload]),
    // Once a world that is not ticking has answered all that was sent.
    async settle() {
      await new Promise((resolve) => setTimeout(resolve));
      await inWorker(() => {});
    },
  });
</script><body></body>`;

let server, browser, page, errors;

before(async () => {
  const bridge = await buildModule(
    new URL('../js/fixtures/bridge.c', import.meta.url),
    toolchains[0],
  );
  server = await serveFiles({
    'index.html': PAGE,
    'worker.js': WORKER,
    'bridge.js': readFileSync(bridge),
    'throws.js': `import { createWorld } from 'tickwire'; createWorld({ seed: -1 });`,
  });
  browser = await launchTestBrowser();
  ({ page, errors } = await openPage(browser, 'about:blank'));
});

after(async () => {
  await browser?.close();
  server?.close();
});

// Firefox logs a Worker's unhandled rejection even after preventDefault.
const counts = (error) => inChromium || error !== 'Error: No save file';

afterEach(async () => {
  assert.deepEqual([...errors.splice(0).filter(counts), ...(await take('reported'))], []);
});

const take = (list) => page.evaluate((list) => globalThis[list].splice(0), list);
const until = (condition) => page.waitForFunction(condition, { polling: 10 });

/** Runs a step on the page, lets the Worker answer, and returns what the page heard. */
async function step(action) {
  await page.evaluate(action);
  await page.evaluate(() => settle());
  return take('heard');
}

const stepInWorker = (action) => step(`inWorker(${action})`);

async function open(url = 'worker.js?manual') {
  await page.goto(server.url);
  await page.evaluate((url) => start(url), url);
}

test('with no isolation, each tick that has news is one message, from the first', async () => {
  await page.goto(server.url);
  await page.evaluate(async () => {
    await start('worker.js');
    bus.on('clock.ticked', ({ tick }) => {
      heard.push(tick);
      bus.emit('gold.set', { gold: heard.length });
    });
    bus.on('gold.changed', () => {});
  });
  await until(() => heard.length >= 30);
  const { ticks, count, isolated } = await page.evaluate(() => ({
    ticks: heard,
    count: messages.length,
    isolated: crossOriginIsolated,
  }));
  assert.equal(isolated, false);
  assert.deepEqual(
    ticks,
    Array.from(ticks, (_, i) => 1 + Math.floor(i / 3)),
  );
  assert.ok(count <= ticks.length / 3, `${count} messages for ${ticks.length / 3} ticks`);
});

test('only what the page listens to is sent, and a batch is answered by one message', async () => {
  await open();
  await step(() => [bus.tick(), bus.emit('gold.set', { gold: 1 })]);
  assert.deepEqual(await take('messages'), []);

  const heard = await step(() => {
    globalThis.stop = bus.on('gold.changed', log('gold'));
    const payload = { gold: 2 };
    for (; payload.gold < 4; payload.gold++) bus.emit('gold.set', payload);
    bus.tick();
  });
  assert.deepEqual(heard, [
    ['gold', { gold: 2 }],
    ['gold', { gold: 3 }],
  ]);
  assert.deepEqual(
    (await take('messages')).map((message) => message.length),
    [2],
  );

  await step(() => [stop(), bus.emit('gold.set', { gold: 9 })]);
  assert.deepEqual(await take('messages'), []);
});

test('names, keys, subtypes and patterns are heard in the order of the world', async () => {
  await open();
  await stepInWorker(() => [globalThis.world.spawn(), globalThis.world.spawn()]);
  const heard = await step(() => {
    bus.on('hero.*', ({ type }) => heard.push(type));
    bus.onForEntity('hero.hurt', 1, () => heard.push('key'));
    bus.on('hero.hurt', () => heard.push('name'));
    bus.once('hero.hurt', () => heard.push('once'));
    bus.emit('hero.slain', { entityId: 1, amount: 1 });
    bus.emit('hero.hurt', { entityId: 2, amount: 1 });
  });
  assert.deepEqual(heard, ['name', 'once', 'key', 'hero.slain', 'name', 'hero.hurt']);
  assert.equal(await page.evaluate(() => bus.listenerCount('hero.hurt')), 2);
  await stepInWorker(() => globalThis.world.despawn(1));
  assert.equal(await page.evaluate(() => bus.listenerCount('hero.hurt')), 1);
});

test('a listener that is removed does not hear what is already on its way', async () => {
  await open();
  const heard = await step(() => {
    const [aborter, first] = [new AbortController(), log('first')];
    bus.on('clock.ticked', first);
    bus.on('clock.ticked', () => [bus.off('clock.ticked', first), aborter.abort()]);
    bus.on('clock.ticked', log('aborted'), { signal: aborter.signal });
    bus.on('clock.ticked', log('never'), { signal: AbortSignal.abort() });
    bus.tick();
  });
  assert.deepEqual(heard, [['first', { tick: 1 }]]);
});

test("off(name) and clear() end the page's listeners, and leave the Worker's", async () => {
  await open();
  const counts = async () => [
    await page.evaluate(() => bus.listenerCount()),
    await page.evaluate(() => inWorker(() => bus.listenerCount('gold.set'))),
  ];
  const heard = await step(() => {
    bus.on('gold.set', log('on'));
    bus.once('gold.set', log('once'));
    bus.on('gold.changed', log('changed'));
    bus.on('gold.*', ({ type }) => heard.push(type));
    bus.off('gold.set');
    bus.emit('gold.set', { gold: 1 });
  });
  assert.deepEqual(heard, [['changed', { gold: 1 }], 'gold.changed', 'gold.set']);
  assert.deepEqual(await counts(), [2, 1]);

  const withNoPattern = await step(() => [bus.off('gold.*'), bus.emit('gold.set', { gold: 2 })]);
  assert.deepEqual(withNoPattern, [['changed', { gold: 2 }]]);

  const cleared = await step(() => {
    bus.on('gold.set', log('on'));
    bus.emit('gold.set', { gold: 3 });
    bus.clear();
  });
  assert.deepEqual([cleared, await counts()], [[], [0, 1]]);
  const again = await step(() => bus.on('gold.changed', log('again'), { latest: true }));
  assert.deepEqual(again, [['again', { gold: 3 }]]);
});

for (const end of [() => bus.off('clock.ticked'), () => bus.clear()]) {
  test(`in the Worker, ${end} ends its own listeners and spares the page's`, async () => {
    await open();
    await step(() => bus.on('clock.ticked', log('page')));
    await stepInWorker(() => void bus.on('clock.ticked', () => reportError(new Error('heard'))));
    await stepInWorker(end);
    assert.deepEqual(await step(() => bus.tick()), Array(3).fill(['page', { tick: 1 }]));
  });
}

test('latest follows a name that is listened to, as one frozen object until it changes', async () => {
  await open();
  await step(() => bus.emit('gold.set', { gold: 1 }));
  assert.equal(await page.evaluate(() => bus.latest('gold.changed')), undefined);

  const seen = await step(() => {
    const look = ({ gold }) => heard.push([gold, bus.latest('gold.changed').gold]);
    globalThis.stop = bus.on('gold.changed', look, { latest: true });
    bus.emit('gold.set', { gold: 2 });
    bus.emit('gold.set', { gold: 3 });
  });
  assert.deepEqual(seen, [
    [1, 1],
    [2, 2],
    [3, 3],
  ]);

  const same = await page.evaluate(async () => {
    const before = bus.latest('gold.changed');
    stop();
    globalThis.stop = bus.on('gold.changed', () => {}, { latest: true });
    bus.emit('gold.set', { gold: 3 });
    bus.emit('gold.changed', { gold: 99 });
    await settle();
    return Object.isFrozen(before) && before === bus.latest('gold.changed');
  });
  assert.equal(same, true);
  await step(() => stop());
  assert.equal(await page.evaluate(() => bus.latest('gold.changed')), undefined);
});

test('latest follows a key, through a restore and a despawn', async () => {
  await open();
  await stepInWorker(
    () => void (globalThis.saved = (globalThis.world.spawn(), globalThis.world.snapshot())),
  );
  const hurt = () => bus.emitChanged('hero.hurt', { entityId: 1, amount: 4 }, { perEntity: true });
  const latest = () => page.evaluate(() => bus.latest('hero.hurt', 1)?.amount);
  await step(hurt);
  await step(() => {
    bus.onForEntity('hero.hurt', 1, () => {}, { latest: true });
    bus.on('world.restored', () => heard.push(bus.latest('hero.hurt', 1) ?? 'gone'));
  });
  assert.equal(await latest(), 4);
  assert.deepEqual(await stepInWorker(() => globalThis.world.restore(globalThis.saved)), ['gone']);
  await step(hurt);
  assert.equal(await latest(), 4);
  await stepInWorker(() => globalThis.world.despawn(1));
  assert.equal(await latest(), undefined);
});

test('a paused world answers emits, steps on request, and resumes from either side', async () => {
  await open('worker.js');
  await step(() => void (bus.paused = true));
  const heard = await step(() => {
    bus.on('clock.ticked', () => heard.push('tick'));
    bus.on('gold.changed', () => heard.push('gold'));
    bus.post('gold.set', { gold: 2 });
    bus.emit('gold.set', { gold: 1 });
  });
  assert.deepEqual(heard, ['gold']);
  assert.deepEqual(await step(() => bus.tick()), ['gold', 'tick', 'tick', 'tick']);

  await step(() => void (bus.timeScale = -1));
  assert.match((await take('reported')).join(), /^INVALID_ARGUMENT/);
  assert.equal(await page.evaluate(() => bus.timeScale), 1);

  await stepInWorker(() => void (globalThis.world.paused = false));
  await until(() => heard.length > 0 && !bus.paused);
});

test('errors reach the page with their codes, and the rest of the batch goes on', async () => {
  await open();
  await stepInWorker(() => {
    bus.on('door.opened', () => JSON.parse('{'));
    bus.on('door.shut', () => bus.emit('door.locked', () => {}));
  });
  const heard = await step(() => {
    bus.on('door.locked', log('locked'));
    bus.on('gold.changed', () => null.gold);
    bus.on('gold.changed', log('gold'));
    bus.on('gold*', log('bad pattern'));
    bus.emit('gold.set', { gold: 'lots' });
    bus.emit('door.opened');
    bus.emit('door.shut');
    bus.emit('fault.cause', { fault: 'raise' });
    bus.emit('gold.set', { gold: 1 });
  });
  assert.deepEqual(heard, [['gold', { gold: 1 }]]);
  const expected = [
    /^INVALID_ARGUMENT: .*gold\*/,
    /^INVALID_VALUE: .*'gold' must be an integer.* @gold.set$/,
    /^CALLBACK_FAILED: .*JSON.* @door.opened$/,
    /^INVALID_VALUE: .*'door.locked' cannot be copied/,
    /^CALLBACK_FAILED: .* @fault.cause$/,
    /^plain: .* @gold.changed$/,
  ];
  const reported = await take('reported');
  assert.equal(reported.length, expected.length, reported.join('\n'));
  reported.forEach((text, i) => assert.match(text, expected[i]));
  await assert.rejects(
    page.evaluate(() => bus.emit('door.shut', () => {})),
    /cannot be copied/,
  );
});

test('what the Worker leaves uncaught reaches the page', async () => {
  await open();
  await stepInWorker(() => {
    setTimeout(() => globalThis.world.emit('gold.set'));
    void Promise.reject(new Error('No save file'));
  });
  await until(() => reported.length === 2);
  const [rejected, thrown] = (await take('reported')).sort();
  assert.equal(rejected, 'CALLBACK_FAILED: No save file');
  assert.match(thrown, /^INVALID_VALUE/);
});

for (const fault of ['trap', 'trapInUpdate']) {
  test(`a ${fault} in C is reported once, after what came before it, and closes the bus`, async () => {
    await open('worker.js');
    await page.evaluate((fault) => {
      bus.on('gold.changed', log('gold'));
      bus.emit('gold.set', { gold: 1 });
      bus.emit('fault.cause', { fault });
      bus.emit('door.opened');
    }, fault);
    await until(() => reported.length > 0 && heard.length === 1);
    assert.match((await take('reported')).join('\n'), /^TRAPPED: C code trapped.*$/);
    await assert.rejects(
      page.evaluate(() => bus.emit('door.opened')),
      /C code trapped/,
    );
  });
}

test('a Worker that is missing, or throws as it starts, rejects connect', async () => {
  await assert.rejects(open('missing.js'), /LOAD_FAILED: .*Check its address/);
  await assert.rejects(open('throws.js'), /LOAD_FAILED: .*The option `seed`/);
  errors.length = 0;
});

test('a Worker that served before the page connected is found', async () => {
  await page.goto(server.url);
  await page.evaluate(() => start('worker.js?manual', true));
  assert.equal((await step(() => [bus.on('clock.ticked', log('tick')), bus.tick()])).length, 3);
});

test('closing lets earlier emits through, and ends the Worker', async () => {
  await open('worker.js');
  await stepInWorker(() => void bus.on('game.saved', () => postMessage({ saved: true })));
  const [running] = page.workers();
  const ended = new Promise((resolve) =>
    page.on('workerdestroyed', (w) => w === running && resolve()),
  );
  await page.evaluate(() => {
    worker.onmessage = ({ data }) => data.saved && heard.push('saved');
    const stop = bus.on('game.saved', log('too late'));
    bus.emit('game.saved');
    bus.close();
    bus.close();
    stop();
  });
  await ended;
  await until(() => heard.length > 0);
  assert.deepEqual(await take('heard'), ['saved']);
  await assert.rejects(
    page.evaluate(() => bus.on('game.saved', () => {})),
    /closed/,
  );
});

test('wire and bindKeys work over it, by the schema of the Worker', async () => {
  await open();
  await step(() => {
    bus.emit('gold.set', { gold: 1 });
    document.body.innerHTML = `<output data-listen="gold.changed"></output> <i data-emit="gold.sat"></i>
      <form data-emit="gold.set"><input name="gold"></form>`;
    dom.wire(document.body, bus);
    dom.bindKeys(bus, { KeyG: { down: ['gold.set', { gold: 7 }] } });
  });
  assert.match((await take('reported')).join(), /^UNKNOWN_NAME: <i .*Did you mean 'gold.set'/);
  const shown = () =>
    page.evaluate(() => settle().then(() => document.querySelector('output').value));
  assert.equal(await shown(), '1');
  await page.keyboard.press('KeyG');
  assert.equal(await shown(), '7');
  await page.type('input', ' 12 \n');
  assert.equal(await shown(), '12');
});

test("React's event hooks work over it, under StrictMode", async (t) => {
  const folder = scratchFolder(t, {
    'main.jsx': `import { StrictMode } from 'react';
      import { createRoot } from 'react-dom/client';
      import { useEvent, useLatest } from 'tickwire/react';
      function Gold() {
        useEvent(bus, 'gold.set', ({ gold }) => heard.push(gold));
        return useLatest(bus, 'gold.changed')?.gold;
      }
      createRoot(document.body).render(<StrictMode><Gold /></StrictMode>);`,
  });
  await open();
  await step(() => bus.emit('gold.set', { gold: 1 }));
  await page.addScriptTag({ content: await bundleReact(join(folder, 'main.jsx'), 'browser') });
  await until(() => document.body.textContent === '1');
  assert.deepEqual(await step(() => bus.emit('gold.set', { gold: 2 })), [2]);
  await until(() => document.body.textContent === '2');
});

test("the page's bundle holds no wasm", async () => {
  async function hasWasm(contents) {
    const stdin = { contents, resolveDir: root };
    const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false });
    return /[0-9a-f]{512}|WebAssembly\./.test(outputFiles[0].text);
  }
  assert.equal(await hasWasm(`export * from 'tickwire';`), true);
  assert.equal(
    await hasWasm(`export * from 'tickwire/worker'; export * from 'tickwire/dom';`),
    false,
  );
});
