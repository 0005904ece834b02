// The rules of module.c. Events carry separate arguments.
import { addEntity, createWorld, query } from 'bitecs';
import EventEmitter from 'eventemitter3';
import { hud, PLAYER_INDEX, showDeath, showHealth, showHits } from '../../workloads/arena/hud.js';
import { FRAMES, FULL_HP, start, UNITS } from './case.js';

const RELOAD = 1;
const KILLS_PER_LEVEL = 4;

// Entity ids start at 1.
const column = () => new Int32Array(UNITS + 1);
const Weapon = { wait: column(), power: column(), target: column() };
const Health = { hp: column(), armour: column() };
const Rank = { experience: column() };
const [{ wait, power, target }, { hp, armour }, { experience }] = [Weapon, Health, Rank];

const world = createWorld();
const units = Array.from({ length: UNITS }, (_, i) => {
  const unit = addEntity(world, Weapon, Health, Rank);
  const values = start(i);
  ({ wait: wait[unit], power: power[unit], target: target[unit] } = values.Weapon);
  ({ hp: hp[unit], armour: armour[unit] } = values.Health);
  return unit;
});

const emitter = new EventEmitter();
let hits = 0;

emitter.on('unit.attacked', (unit, by, force) => {
  const amount = force - armour[unit];
  if (amount <= 0) emitter.emit('unit.blocked', unit);
  else emitter.emit('unit.damaged', unit, by, amount);
});
emitter.on('unit.damaged', (unit, by, amount) => {
  let left = hp[unit] - amount;
  if (left <= 0) {
    emitter.emit('unit.died', unit, by);
    left = FULL_HP;
  }
  hp[unit] = left;
  emitter.emit('health.changed', unit, left);
});
emitter.on('unit.damaged', () => hits++);
emitter.on('unit.died', (unit, by) => {
  if (++experience[by] % KILLS_PER_LEVEL === 0) emitter.emit('unit.promoted', by);
});

const player = units[PLAYER_INDEX];
emitter.on('health.changed', (unit, left) => unit === player && showHealth(left));
emitter.on('unit.died', showDeath);
emitter.on('hits.counted', showHits);

function attack(armed) {
  for (let i = 0; i < armed.length; i++) {
    const unit = armed[i];
    if (wait[unit]-- > 0) continue;
    wait[unit] = RELOAD;
    emitter.emit('unit.attacked', target[unit], unit, power[unit]);
  }
  emitter.emit('hits.counted', hits);
}

export function run() {
  for (let frame = 0; frame < FRAMES; frame++) attack(query(world, [Weapon]));
}

export const result = () => ({ hud, units: units.map((unit) => [hp[unit], experience[unit]]) });
