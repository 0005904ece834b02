/* global createGame, hydrate, mount, settle, useComponent, useEvent, useLatest */
/* global connect, GenerativeSimulation, RegenerativeSimulation */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { launchTestBrowser, newPage } from '../js/support/browser.js';
import { buildModule, toolchains } from '../js/support/modules.js';
import { bundleReact, reactFixture, runReact } from '../js/support/react.js';
import { scratchFolder } from '../js/support/scratch.js';

let browser, page;
const complaints = [];

before(async () => {
  const drift = await buildModule(reactFixture('drift.c'), toolchains[0]);
  const folder = scratchFolder(
    { after: (remove) => process.on('exit', remove) },
    {
      'drift.js': readFileSync(drift),
      'main.js': `import ${JSON.stringify(reactFixture('page.jsx'))};
        import { createWorld } from './drift.js';
        globalThis.createDrift = createWorld;`,
    },
  );
  browser = await launchTestBrowser();
  page = await newPage(browser);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    if (['error', 'warn'].includes(message.type())) complaints.push(message.text());
  });
  await page.addScriptTag({ content: await bundleReact(join(folder, 'main.js'), 'browser') });
});
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(() => browser?.close());

/** A test whose body runs in the page, and returns what is expected. */
function inPage(name, body, expected) {
  test(name, async () => assert.deepEqual(await page.evaluate(body), expected));
}

const health = (hp, scars = [1, 2]) => ({ hp, scars });

inPage(
  'useEvent hears each event once, renders nothing, and ends on unmount',
  async () => {
    const { world, bus } = createGame();
    const heard = [];
    const { after, unmount } = await mount(() =>
      useEvent(world, 'score.*', (event) => heard.push(event)),
    );
    const rendered = await after(() => world.emit('score.changed', { score: 1 }));
    const mounted = bus.listenerCount();
    unmount();
    world.emit('score.changed', { score: 2 });
    return { heard, rendered, listeners: [mounted, bus.listenerCount()] };
  },
  { heard: [{ type: 'score.changed', data: { score: 1 } }], rendered: [], listeners: [1, 0] },
);

inPage(
  "useEvent calls the last render's listener, and keeps its place in the order",
  async () => {
    const { world } = createGame();
    const heard = [];
    const { after, render } = await mount(
      (label) => useEvent(world, 'score.changed', () => heard.push(label)),
      'old',
    );
    world.listen('score.changed', () => heard.push('later'));
    await after(() => render('new'));
    world.emit('score.changed', { score: 1 });
    return heard;
  },
  ['new', 'later'],
);

inPage(
  'useEvent follows its key, and hears an entity that a restore has brought back',
  async () => {
    const { world, knight } = createGame();
    const archer = world.spawn();
    const heard = [];
    const nameBoth = (round) => {
      world.emit('unit.named', { entityId: knight, name: `knight ${round}` });
      world.emit('unit.named', { entityId: archer, name: `archer ${round}` });
    };
    const { after, render } = await mount(
      (key) => useEvent(world, 'unit.named', ({ name }) => heard.push(name), { key }),
      knight,
    );
    nameBoth(1);
    await after(() => render(archer));
    nameBoth(2);
    const state = world.snapshot();
    world.despawn(archer);
    world.restore(state);
    world.restore(state);
    nameBoth(3);
    return heard;
  },
  ['knight 1', 'archer 2', 'archer 3'],
);

inPage(
  'useLatest renders only when the value changes, across restores too',
  async () => {
    const { world, bus } = createGame();
    const score = (score) => bus.emitChanged('score.changed', { score });
    const empty = world.snapshot();
    score(1);
    const one = world.snapshot();
    const { first, after, unmount } = await mount(() => useLatest(world, 'score.changed'));
    return {
      first,
      sameRestored: await after(() => world.restore(one)),
      plainEmit: await after(() => world.emit('score.changed', { score: 9 })),
      burst: await after(() => [2, 3, 4].forEach(score)),
      restored: await after(() => world.restore(one)),
      takenAway: await after(() => world.restore(empty)),
      listeners: (unmount(), bus.listenerCount()),
    };
  },
  {
    first: { score: 1 },
    sameRestored: [],
    plainEmit: [],
    burst: [{ score: 4 }],
    restored: [{ score: 1 }],
    takenAway: [null],
    listeners: 0,
  },
);

inPage(
  "useLatest follows one entity's payload through a despawn and back",
  async () => {
    const { world, knight, bus } = createGame();
    const name = (entityId, name) =>
      bus.emitChanged('unit.named', { entityId, name }, { perEntity: true });
    const { after, unmount } = await mount(() => useLatest(bus, 'unit.named', knight)?.name);
    let state;
    return {
      own: await after(() => name(knight, 'Kay')),
      other: await after(() => name(world.spawn(), 'Bors')),
      despawned: await after(() => ((state = world.snapshot()), world.despawn(knight))),
      restored: await after(() => world.restore(state)),
      renamed: await after(() => name(knight, 'Tor')),
      despawnedAgain: await after(() => world.despawn(knight)),
      listeners: (unmount(), bus.listenerCount()),
    };
  },
  {
    own: ['Kay'],
    other: [],
    despawned: [null],
    restored: ['Kay'],
    renamed: ['Tor'],
    despawnedAgain: [null],
    listeners: 0,
  },
);

inPage(
  'useLatest takes string keys, and moves to a new key or world at once',
  async () => {
    const [home, away] = [createGame().bus, createGame().bus];
    const score = (bus, team, goals) =>
      bus.emitChanged('team.scored', { team, goals }, { perEntity: true });
    score(home, 'red', 1);
    score(home, 'blue', 2);
    const { first, after, render } = await mount(
      ([bus, team]) => useLatest(bus, 'team.scored', team)?.goals,
      [home, 'red'],
    );
    return [
      first,
      await after(() => render([home, 'blue'])),
      await after(() => render([away, 'blue'])),
      await after(() => score(away, 'blue', 3)),
      home.listenerCount(),
    ];
  },
  [1, [2], [null], [3], 0],
);

inPage(
  'useLatest shows values sent by reference, cyclic ones too',
  async () => {
    const { bus } = createGame();
    const ring = (size) => {
      const value = { size };
      return Object.assign(value, { self: value });
    };
    const { after } = await mount(() => useLatest(bus, 'picked')?.size);
    const values = [ring(1), ring(1), new Set([1, 2]), new Set([1, 2, 3])];
    const shown = [];
    for (const value of values)
      shown.push(...(await after(() => bus.emitChanged('picked', value))));
    return shown;
  },
  [1, 1, 2, 3],
);

inPage(
  'useComponent follows every change with no tick, and renders for nothing else',
  async () => {
    const { world, knight } = createGame();
    const state = world.snapshot();
    const query = world.query({ required: ['Health'] });
    const { first, after } = await mount(() => useComponent(world, knight, 'Health'));
    const set = (value) => world.set(knight, 'Health', value);
    return {
      first,
      unchanged: await after(() => (set({ hp: 10 }), world.restore(state), world.tick())),
      others: await after(() => (world.spawn({ Health: {} }), world.set(knight, 'Frozen'))),
      undone: await after(() => (set({ hp: 1 }), set({ hp: 10 }))),
      set: await after(() => (set({ hp: 1 }), set({ hp: 2 }))),
      list: await after(() => world.setField(knight, 'Health', 'scars', [1, 3])),
      column: await after(() => query.chunks(({ Health }) => Health.hp.fill(5))),
      removed: await after(() => world.remove(knight, 'Health')),
      added: await after(() => set({ hp: 4 })),
      despawned: await after(() => world.despawn(knight)),
      restored: await after(() => world.restore(state)),
    };
  },
  {
    first: health(10),
    unchanged: [],
    others: [],
    undone: [],
    set: [health(2)],
    list: [health(2, [1, 3])],
    column: [health(5, [1, 3])],
    removed: [null],
    added: [health(4, [])],
    despawned: [null],
    restored: [health(10)],
  },
);

inPage(
  "useComponent follows C's writes to a column, and only those that change it",
  async () => {
    const world = globalThis.createDrift();
    const [moving, still] = [2, 0].map((speed) => world.spawn({ Position: { speed } }));
    const { after, render } = await mount(
      (entity) => useComponent(world, entity, 'Position')?.x,
      moving,
    );
    return [
      await after(() => world.tick()),
      await after(() => world.advance(3 / 60)),
      await after(() => render(still)),
      await after(() => world.tick()),
      await after(() => render(undefined)),
    ];
  },
  [[2], [8], [0], [], [null]],
);

inPage(
  'the hooks show an input and its replayed log, and never a preview',
  async () => {
    const watch = ({ world, knight }) =>
      mount(() => [
        useComponent(world, knight, 'Health').hp,
        useLatest(world, 'score.changed')?.score,
      ]);
    const [server, client] = [createGame(), createGame()];
    const rules = new GenerativeSimulation(server.world);
    const replay = new RegenerativeSimulation(client.world, server.world.snapshot());
    const [onServer, onClient] = [await watch(server), await watch(client)];
    const hit = { entityId: server.knight, amount: 3 };
    let log, finishAnimation;
    replay.animate('unit.hit', {
      confirmed: () => new Promise((done) => (finishAnimation = done)),
    });
    return {
      preview: await onServer.after(() => rules.preview('unit.hit', hit)),
      input: (await onServer.after(() => ({ log } = rules.input('unit.hit', hit)))).at(-1),
      animating: await onClient.after(() => void replay.replay(log)),
      replayed: (await onClient.after(() => finishAnimation())).at(-1),
    };
  },
  { preview: [], input: [7, 3], animating: [], replayed: [7, 3] },
);

inPage(
  'useComponent reads once for a run of calls, and not when idle or unmounted',
  async () => {
    const { world, knight } = createGame();
    const { after, unmount } = await mount(() => useComponent(world, knight, 'Health'));
    const get = world.get.bind(world);
    let reads = 0;
    world.get = (...args) => (reads++, get(...args));
    const readsAfter = async (change) => ((reads = 0), await after(change), reads);
    return [
      await readsAfter(() => world.advance(1) && world.spawn() && world.tick()),
      await readsAfter(() => {}),
      await readsAfter(() => (unmount(), world.tick())),
    ];
  },
  [1, 0, 0],
);

inPage(
  'a world may be disposed before its hooks unmount',
  async () => {
    const { world, knight } = createGame();
    const { after, unmount } = await mount(() => {
      useEvent(world, 'unit.hit', () => {}, { key: knight });
      return [useComponent(world, knight, 'Health'), useLatest(world, 'unit.named', knight)];
    });
    return [await after(() => world.dispose()), await after(unmount)];
  },
  [[], []],
);

test("the event hooks work over a Worker's bus", async () => {
  const code = await bundleReact(reactFixture('worker.js'), 'browser');
  const result = await page.evaluate(async (code) => {
    const bus = await connect(new Worker(URL.createObjectURL(new Blob([code]))));
    const { knight } = createGame();
    const hits = [];
    const score = await mount(() => useLatest(bus, 'score.changed')?.score);
    const name = await mount(() => {
      useEvent(bus, 'unit.hit', ({ amount }) => hits.push(amount), { key: knight });
      return useLatest(bus, 'unit.named', knight)?.name;
    });
    const ping = () => new Promise((resolve) => (bus.once('pong', resolve), bus.emit('ping')));
    const send =
      (...request) =>
      async () => (bus.emit(...request), await ping(), ping());
    return {
      name: [name.first, ...(await name.after(ping))].at(-1),
      score: await score.after(send('unit.hit', { entityId: knight, amount: 3 })),
      sameRestored: await name.after(send('restore')),
      takenAway: await score.after(ping),
      despawned: await name.after(send('despawn')),
      restored: await name.after(send('restore')),
      scoreAgain: await score.after(send('unit.hit', { entityId: knight, amount: 1 })),
      hits,
      listeners: (score.unmount(), name.unmount(), bus.listenerCount()),
    };
  }, code);
  assert.deepEqual(result, {
    name: 'Kay',
    score: [3],
    sameRestored: [],
    takenAway: [null],
    despawned: [null],
    restored: ['Kay'],
    scoreAgain: [1],
    hits: [3, 1],
    listeners: 0,
  });
});

test('a wrong argument reaches the error boundary, with its cause', async () => {
  const messages = await page.evaluate(async () => {
    const { world, bus, knight } = createGame();
    const mistakes = [
      () => useLatest(undefined, 'score.changed'),
      () => useLatest(world, 'score.changed', 1.5),
      () => useEvent(world, 'score.changed'),
      () => useEvent(world, 'unit.hit', () => {}, { entity: knight }),
      () => useComponent(bus, knight, 'Health'),
      () => useComponent(world, knight, 'Helth'),
    ];
    return Promise.all(mistakes.map(async (use) => (await mount(use)).first));
  });
  const causes = [
    /a world or a bus/,
    /The key for/,
    /a function/,
    /no option 'entity'/,
    /createWorld/,
    /'Health'/,
  ];
  causes.forEach((cause, i) => assert.match(messages[i], cause));
});

test("a server's HTML hydrates from its snapshot with no mismatch, and then follows a click", async () => {
  const sent = JSON.parse(await runReact(reactFixture('server.jsx')));
  const button = await page.evaluateHandle((sent) => hydrate(sent), sent);
  const text = () =>
    button.evaluate(async (node) => (await settle(), node.isConnected && node.textContent));
  assert.equal(await text(), '<b>Kay</b>: 7 hp, 3 points');
  await button.click();
  assert.equal(await text(), '<b>Kay</b>: 8 hp, 3 points');
});
