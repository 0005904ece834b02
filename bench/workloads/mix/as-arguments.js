// The fields go as separate arguments.
import { ELEMENTS, EMITS, LISTENERS, totals as sharedTotals, UNITS, WORDS } from './mix.js';

// An import is slower to reach than a constant of this module.
const [totals, elements, words] = [sharedTotals, ELEMENTS, WORDS];

// Written out, because closures made by a loop would be one function to the JIT.
const listeners = {
  'turn.ended': () => {
    totals[0] += 1;
  },
  'unit.selected': (entityId) => {
    totals[1] += entityId;
  },
  'unit.healed': (entityId, amount, critical) => {
    totals[3] += entityId + amount + (critical ? 1 : 0);
  },
  'unit.hit': (entityId, amount, element, bonus) => {
    totals[4] += entityId + amount + (element === 'ice' ? 1 : 0) + (bonus ?? 0);
  },
  'item.found': (entityId, item, count, x, y) => {
    totals[5] += entityId + item.length + count + (x | 0) + (y | 0);
  },
  'spell.cast': (entityId, target, element, power, x, y, range) => {
    totals[7] +=
      entityId +
      (target ?? 0) +
      (element === 'ice' ? 1 : 0) +
      power +
      (x | 0) +
      (y | 0) +
      (range | 0);
  },
  'shot.fired': (entityId, x, y, dx, dy, damage, bounces, seed) => {
    totals[8] += entityId + (x | 0) + (y | 0) + (dx | 0) + (dy | 0) + damage + bounces + seed;
  },
  'unit.joined': (entityId, name, element, hp, level, x, y, elite, leader) => {
    totals[9] +=
      entityId +
      name.length +
      (element === 'ice' ? 1 : 0) +
      hp +
      level +
      (x | 0) +
      (y | 0) +
      (elite ? 1 : 0) +
      (leader ?? 0);
  },
};

export function listenToAll(emitter) {
  for (const [name, count] of Object.entries(LISTENERS)) {
    for (let i = 0; i < count; i++) emitter.on(name, listeners[name]);
  }
}

/** Returns a function that emits one batch. */
export const batchFor = (emitter) => () => {
  for (let i = 0; i < EMITS / 10; i++) {
    const unit = (i % UNITS) + 1;
    const small = i & 127;
    const x = small + 0.5;
    const y = (i >> 7) + 0.25;
    const flag = (i & 4) > 0;
    const element = elements[i & 3];
    const word = words[i & 7];
    const bonus = i & 1 ? small : undefined;
    const other = i & 2 ? unit : undefined;
    emitter.emit('turn.ended');
    emitter.emit('unit.selected', unit);
    emitter.emit('camera.moved', x, y);
    emitter.emit('unit.healed', unit, i, flag);
    emitter.emit('unit.hit', unit, i, element, bonus);
    emitter.emit('item.found', unit, word, small, x, y);
    emitter.emit('sound.played', word, x, y, y, flag, small);
    emitter.emit('spell.cast', unit, other, element, i, x, y, x);
    emitter.emit('shot.fired', unit, x, y, y, x, small, small, i);
    emitter.emit('unit.joined', unit, word, element, i, small, x, y, flag, other);
  }
};
