import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, record } from 'tickwire/sim';
import { createGame, saveGame } from '../support/files.js';
import { buildModule, cli, loadModule, toolchains } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';
import { bridge } from '../support/suites.js';

const { snapshot, log, recording } = saveGame({ step: 0.25 });
const support = JSON.stringify(new URL('../support/files.js', import.meta.url));

/** A user's module, which does `more` to the game's world. */
const gameWith = (more = '') => `
  import { createGame } from ${support};
  export async function createWorld(options) {
    const world = createGame(options);
    ${more}
    return world;
  }`;

function folderWith(t, files) {
  const cwd = scratchFolder(t, { snapshot, log, recording, 'game.js': gameWith(), ...files });
  return (...args) => spawnSync(process.execPath, [cli, ...args], { cwd, encoding: 'utf8' });
}

function linesOf({ status, stdout, stderr }, expectedStatus = 0) {
  assert.equal(stderr, '');
  assert.equal(status, expectedStatus);
  return stdout.trimEnd().split('\n');
}

const jsonOf = (result) => JSON.parse(linesOf(result).join('\n'));

describe('inspect', () => {
  test('prints all that a snapshot holds', (t) => {
    assert.deepEqual(linesOf(folderWith(t)('inspect', 'snapshot')), [
      'Snapshot at tick 1: 2 entities, with the random state',
      'entity 1',
      "  Unit { hp: 8, name: 'Ann', path: [ { x: 1, seen: true } ] }",
      'entity 4194306',
      '  Burning {}',
      'resources',
      '  Clock { time: 0.25, notes: [] }',
      'latest payloads',
      '  turn.changed { turn: 1 }',
      'posted',
      '  post 1: turn.changed { turn: 2 }, delayed by 9 ticks',
      'reader 1 of rules',
      '  unread turn.changed { turn: 1 }',
      'reader 2 of rules',
      "  last tick unit.hit { entityId: 1, amount: 1, kind: 'fire' }",
    ]);
  });

  test('prints a log as a tree of causes, with the changes', (t) => {
    const [title, ...lines] = linesOf(folderWith(t)('inspect', 'log'));
    const world = createGame();
    world.restore(snapshot);
    assert.match(title, new RegExp(`^Log from position 0 to \\d+, hash ${world.hash()} to `));
    assert.deepEqual(lines, [
      'add entity 1, Burning',
      'remove entity 4194306, Burning',
      '#1 entity.despawned { entityId: 4194306 }',
      'despawn entity 4194306',
      'spawn entity 8388610, Unit',
      'set entity 8388610, Unit.aim = [ 1, 2 ]',
      '#1 entity.spawned { entityId: 8388610 }',
      "set Clock.notes = [ 'dusk' ]",
      '#1 turn.changed { turn: 3 }',
      '  latest turn.changed { turn: 3 }',
      'post turn.changed { turn: 4 }, delayed by 9 ticks',
      'tick',
      'set Clock.time = 0.5',
      '#1 unit.attack { entityId: 1 }',
      "  #2 unit.hit { entityId: 1, amount: 2, kind: 'fire' }, edited from { entityId: 1, amount: 3, kind: 'fire' }",
      '    set entity 1, Unit.hp = 6',
      "  #3 unit.hit { entityId: 1, amount: 1, kind: 'ice' }, prevented: immune",
    ]);
  });

  test("prints a recording's start and inputs", (t) => {
    const lines = linesOf(folderWith(t)('inspect', 'recording'));
    assert.ok(lines.includes('  entity 1'));
    assert.deepEqual(
      lines.filter((line) => !line.startsWith(' ')),
      [
        'Recording of ticks 2 to 5, with a step of 0.25 s: 3 inputs',
        'start',
        'after tick 2: emit unit.attack { entityId: 1 }',
        'after tick 3: emitChanged turn.changed { turn: 5 }',
        'after tick 3: post turn.changed { turn: 6 }, delayed by 1 tick',
        'after tick 4: changed from outside, keyframe of 263 bytes',
      ],
    );
  });

  test('prints parents, and the ids that cancel posts', (t) => {
    const schema = defineSchema({ events: { 'bell.rung': {} }, requests: { 'ship.arm': {} } });
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    const [ship, gun] = [world.spawn(), world.spawn()];
    const [cancelled, kept] = [1, 2].map((delay) => bus.post('bell.rung', {}, { delay }));
    world.handle('ship.arm', { apply: () => [world.setParent(gun, ship), bus.cancel(cancelled)] });
    const { log } = new GenerativeSimulation(world).input('ship.arm');
    const tickwire = folderWith(t, { log, snapshot: world.snapshot() });

    assert.deepEqual(linesOf(tickwire('inspect', 'log')).slice(-2), [
      `  set the parent of entity ${gun} = ${ship}`,
      `  cancel post ${cancelled}`,
    ]);
    assert.deepEqual(linesOf(tickwire('inspect', 'snapshot')).slice(1), [
      `entity ${ship}`,
      `entity ${gun}, child of ${ship}`,
      'posted',
      `  post ${kept}: bell.rung {}, delayed by 2 ticks`,
    ]);
    const { entities, posts } = jsonOf(tickwire('inspect', 'snapshot', '--json'));
    assert.deepEqual(entities[1], { entity: gun, parent: ship, components: {} });
    assert.deepEqual(posts, [{ id: kept, type: 'bell.rung', delay: 2, data: {} }]);
  });

  test('prints the systems that a recording switches', (t) => {
    const world = createWorld({ systems: [new System({ name: 'wind' })] });
    const recorder = record(world);
    for (const enabled of [false, true]) {
      world.tick();
      world.getSystem('wind').enabled = enabled;
    }
    world.removeSystem('wind');
    const tickwire = folderWith(t, { switched: recorder.finish() });
    const lines = linesOf(tickwire('inspect', 'switched'));
    assert.match(lines[0], /: 0 inputs$/);
    assert.deepEqual(lines.slice(-3), [
      "after tick 1: system 'wind' is off",
      "after tick 2: system 'wind' is on",
      "after tick 2: system 'wind' is removed",
    ]);
    const [first] = jsonOf(tickwire('inspect', 'switched', '--json')).entries;
    assert.deepEqual(first, { tick: 1, kind: 'switch', system: 'wind', state: 'off' });
  });

  test('--json gives each as data', (t) => {
    const tickwire = folderWith(t);
    const world = createGame();
    world.restore(snapshot);
    const state = jsonOf(tickwire('inspect', '--json', 'snapshot'));
    assert.deepEqual([state.format, state.tick], ['snapshot', 1]);
    assert.deepEqual(state.entities[0], { entity: 1, components: { Unit: world.get(1, 'Unit') } });
    assert.deepEqual(state.resources, { Clock: world.resource('Clock') });

    const [hit] = jsonOf(tickwire('inspect', 'log', '--json')).steps.at(-1).steps;
    assert.deepEqual([hit.original.amount, hit.data.amount], [3, 2]);
    assert.deepEqual(hit.steps, [
      { kind: 'set', entity: 1, component: 'Unit', field: 'hp', value: 6 },
    ]);

    const { step, firstTick, lastTick, entries } = jsonOf(
      tickwire('inspect', 'recording', '--json'),
    );
    assert.deepEqual([step, firstTick, lastTick], [0.25, 2, 5]);
    assert.deepEqual(entries[0], {
      tick: 2,
      kind: 'emit',
      type: 'unit.attack',
      data: { entityId: 1 },
    });
    assert.equal(
      entries.at(-1).snapshot.entities.find(({ entity }) => entity === 1).components.Unit.name,
      'Bo',
    );
  });

  test('--json keeps the numbers that JSON lacks', (t) => {
    const world = createWorld({ schema: defineSchema({ resources: { Odd: { all: 'f64[]' } } }) });
    world.setResource('Odd', { all: [-Infinity, -0, 0.1] });
    const { resources } = jsonOf(
      folderWith(t, { odd: world.snapshot() })('inspect', 'odd', '--json'),
    );
    assert.deepEqual(resources.Odd.all, ['-Infinity', '-0', 0.1]);
  });
});

test('text from a file never reaches the terminal as control codes', (t) => {
  const text = 'a\x1b[2J\x9b\x7f\r\nforged\u202e';
  const fields = { [text]: 'string' };
  const world = createWorld({
    schema: defineSchema({ requests: { [`go.${text}`]: fields }, components: { [text]: fields } }),
  });
  world.spawn({ [text]: { [text]: text } });
  world.handle(`go.${text}`, { raised: (e) => e.prevent(text) });
  const files = {
    snapshot: world.snapshot(),
    log: new GenerativeSimulation(world).input(`go.${text}`, { [text]: text }).log,
    recording: record(world).finish(),
  };
  const tickwire = folderWith(t, files);
  const results = [
    ...Object.keys(files).map((name) => tickwire('inspect', name)),
    tickwire('verify', 'recording', '--module', 'game.js'),
    tickwire('inspect', 'log', '--json'),
  ];
  for (const { stdout, stderr } of results) {
    assert.match(stdout + stderr, /a\\u001b\[2J/);
    assert.doesNotMatch(stdout + stderr, /[^\n -~]|^forged/m);
  }
  assert.equal(jsonOf(results.at(-1)).steps[0].reason, text);
});

describe('verify', () => {
  const verify = (t, more, ...args) =>
    folderWith(t, { 'game.js': gameWith(more) })(
      'verify',
      'recording',
      '--module',
      'game.js',
      ...args,
    );
  const inTick4 = (code) => `
    const { System } = await import('tickwire');
    world.addSystem(new (class extends System {
      onUpdate() { if (world.tickCount === 4) { ${code} } }
    })({ name: 'extra' }));`;

  test("reruns a recording with that recording's step", (t) => {
    assert.deepEqual(linesOf(verify(t)), ['No difference in 3 ticks']);
  });

  test('takes a module as tickwire build writes it', async (t) => {
    const world = (await loadModule(bridge, toolchains[0])).createWorld();
    const recorder = record(world);
    world.tick();
    const tickwire = folderWith(t, { recording: recorder.finish() });
    const result = tickwire('verify', 'recording', '-m', await buildModule(bridge, toolchains[0]));
    assert.deepEqual(linesOf(result), ['No difference in 1 tick']);
  });

  const differences = {
    'entity 1, Unit.hp': "world.set(1, 'Unit', { hp: 99 });",
    'Clock.notes': "world.setResource('Clock', { notes: [] });",
    'in more than one place': "world.set(1, 'Unit', { hp: 99, name: 'Cy' });",
  };
  for (const [place, code] of Object.entries(differences)) {
    test(`fails at the first tick that differs: ${place}`, (t) => {
      assert.deepEqual(linesOf(verify(t, inTick4(code)), 1), [
        `Tick 4 differs from the recording: ${place}`,
      ]);
    });
  }

  test('says which ticks it could not compare', (t) => {
    const world = createGame();
    world.listen('turn.changed', () => world.spawn());
    const recorder = record(world);
    world.getEventBus().post('turn.changed', { turn: 1 });
    world.tick();
    world.tick();
    const tickwire = folderWith(t, { recording: recorder.finish() });
    assert.deepEqual(linesOf(tickwire('verify', 'recording', '--module', 'game.js')), [
      'No difference in 1 tick',
      'Not compared: 1 tick during which outside code changed the state',
    ]);
  });

  test('shows what a rule throws', (t) => {
    assert.match(
      verify(t, inTick4("throw new Error('out of ammo');")).stderr,
      /extra.*out of ammo/,
    );
  });

  test('--memory reaches createWorld, in bytes or with a unit', (t) => {
    for (const size of ['8388608', '8MiB', '8 mb']) {
      assert.equal(
        linesOf(verify(t, 'console.log(options.memory);', '--memory', size))[0],
        '8388608',
      );
    }
  });
});

describe('mistakes', () => {
  const files = {
    empty: '',
    cut: log.subarray(0, 40),
    altered: recording.with(30, recording[30] ^ 1),
    'bare.js': 'export const world = 1;',
    'broken.js': "throw new Error('needs a DOM');",
    'other.js': "export { createWorld } from 'tickwire';",
    'void.js': 'export function createWorld() {}',
  };
  const mistakes = [
    ['inspect', /name one file/],
    ['inspect log snapshot', /name one file/],
    ['inspect lgo', /cannot find the file lgo/],
    ['inspect .', /cannot find the file \./],
    ['inspect log --yaml', /--yaml/],
    ['inspect empty', /empty is empty/],
    ['inspect game.js', /game\.js is not a snapshot, a log or a recording/],
    ['inspect cut', /cut: The log is cut short/],
    ['verify --module game.js', /name one recording/],
    ['verify recording', /--module build\/game\.js/],
    ['verify log --module game.js', /log is a log, not a recording/],
    ['verify altered --module game.js', /altered: The recording has been altered/],
    ['verify recording --module gaem.js', /cannot find the file gaem\.js/],
    ['verify recording --module bare.js', /bare\.js does not export a function createWorld/],
    ['verify recording --module broken.js', /broken\.js: needs a DOM/],
    ['verify recording --module other.js', /other\.js: .*which this world does not declare/],
    ['verify recording --module void.js', /void\.js: .*what createWorld returns/],
    ['verify recording --module game.js --memory lots', /such as 256MiB, not "lots"/],
  ];
  for (const [line, message] of mistakes) {
    test(`tickwire ${line} is refused`, (t) => {
      const { status, stdout, stderr } = folderWith(t, files)(...line.split(' '));
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /^\s+at /m, 'A stack trace was printed');
    });
  }
});
