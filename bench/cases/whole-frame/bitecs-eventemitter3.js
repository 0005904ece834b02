// The rules of workloads/arena/module.c, with the same grid. Events carry separate arguments.
import { addEntity, createWorld, query } from 'bitecs';
import EventEmitter from 'eventemitter3';
import { ENTITIES, FULL_HP, start, STEP } from '../../workloads/arena/arena.js';
import { FRAMES } from './case.js';
import { hud, PLAYER_INDEX, showDeath, showHealth, showHits } from '../../workloads/arena/hud.js';

const FIELD = 1024;
const REACH = 2;
const CELL_BITS = 3;
const COLUMNS = (FIELD >> CELL_BITS) + 2;

// Entity ids start at 1.
const column = (Type) => new Type(ENTITIES + 1);
const Position = { x: column(Float32Array), y: column(Float32Array) };
const Velocity = { x: column(Float32Array), y: column(Float32Array) };
const Health = { hp: column(Int32Array) };
const { x: xs, y: ys } = Position;
const { x: vxs, y: vys } = Velocity;
const { hp: hps } = Health;

const world = createWorld();
const entities = Array.from({ length: ENTITIES }, (_, i) => {
  const unit = addEntity(world, Position, Velocity, Health);
  const values = start(i);
  xs[unit] = values.Position.x;
  ys[unit] = values.Position.y;
  vxs[unit] = values.Velocity.x;
  vys[unit] = values.Velocity.y;
  hps[unit] = values.Health.hp;
  return unit;
});

const emitter = new EventEmitter();
const wrap = (at) => (at < 0 ? at + FIELD : at >= FIELD ? at - FIELD : at);

function move(units, dt) {
  for (let i = 0; i < units.length; i++) {
    const unit = units[i];
    xs[unit] = wrap(xs[unit] + vxs[unit] * dt);
    ys[unit] = wrap(ys[unit] + vys[unit] * dt);
  }
}

const heads = new Uint16Array(COLUMNS * COLUMNS);
const next = column(Uint16Array);

function collide(units) {
  heads.fill(0);
  for (let i = 0; i < units.length; i++) {
    const unit = units[i];
    const x = xs[unit];
    const y = ys[unit];
    const cell = ((y >> CELL_BITS) + 1) * COLUMNS + (x >> CELL_BITS) + 1;
    for (let row = cell - COLUMNS; row <= cell + COLUMNS; row += COLUMNS) {
      for (let near = row - 1; near <= row + 1; near++) {
        for (let other = heads[near]; other !== 0; other = next[other]) {
          const dx = xs[other] - x;
          const dy = ys[other] - y;
          if (dx * dx + dy * dy >= REACH * REACH) continue;
          emitter.emit('unit.hit', unit, 1, x, y);
          emitter.emit('unit.hit', other, 2, x, y);
        }
      }
    }
    next[unit] = heads[cell];
    heads[cell] = unit;
  }
}

let hits = 0;
emitter.on('unit.hit', (unit, amount) => {
  let hp = hps[unit] - amount;
  if (hp <= 0) {
    emitter.emit('unit.died', unit);
    hp = FULL_HP;
  }
  hps[unit] = hp;
  emitter.emit('health.changed', unit, hp);
  hits++;
});

const player = entities[PLAYER_INDEX];
emitter.on('health.changed', (unit, hp) => unit === player && showHealth(hp));
emitter.on('unit.died', showDeath);
emitter.on('hits.counted', showHits);

export function run() {
  for (let frame = 0; frame < FRAMES; frame++) {
    const units = query(world, [Position, Velocity]);
    move(units, STEP);
    collide(units);
    emitter.emit('hits.counted', hits);
  }
}

export const result = () => ({
  hud,
  units: entities.map((unit) => ({ x: xs[unit], y: ys[unit], hp: hps[unit] })),
});
