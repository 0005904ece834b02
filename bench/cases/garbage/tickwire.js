import { ENTITIES } from '../../workloads/arena/arena.js';
import { world } from '../../workloads/arena/c-arena.js';
import { FRAMES } from './case.js';

const units = world.query({ required: ['Position'] });
const hits = world.reader('unit.hit');
const READ_ONLY = { readOnly: true };

// What a renderer would upload.
const sprites = { x: new Float32Array(ENTITIES), y: new Float32Array(ENTITIES), count: 0 };
let damage = 0;

function copyPositions({ count, Position }) {
  sprites.x.set(Position.x, sprites.count);
  sprites.y.set(Position.y, sprites.count);
  sprites.count += count;
}

function frame() {
  world.tick();
  sprites.count = 0;
  units.chunks(copyPositions, READ_ONLY);
  const { count, amount } = hits.columns();
  for (let i = 0; i < count; i++) damage += amount[i];
}

export function run() {
  for (let i = 0; i < FRAMES; i++) frame();
}

export function result() {
  if (sprites.count !== ENTITIES || damage === 0) throw new Error('The frame read too little.');
  return damage;
}
