// Draws a peer's world as it is now, guesses and all. A correction needs no code here.
import type { Entity } from 'tickwire';
import { clear } from './dom.js';
import { createEffects } from './effects.js';
import { COLOURS, type Game } from './game.js';

const SIZE = 600;
const TURN = 2 * Math.PI;

export function createRenderer(game: Game, canvas: HTMLCanvasElement): (alpha: number) => void {
  const { world } = game;
  const context = canvas.getContext('2d')!;
  const bodies = world.query({ required: ['Body', 'Position', 'Previous'] });
  const drawEffects = createEffects(game, context);

  function disc(colour: string, radius: number, x = 0, y = 0) {
    context.fillStyle = colour;
    context.beginPath();
    context.arc(x, y, radius, 0, TURN);
    context.fill();
  }

  function hoop(colour: string, radius: number, width: number, share = 1) {
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: 'round' });
    context.beginPath();
    context.arc(0, 0, radius, -TURN / 4, (share - 0.25) * TURN);
    context.stroke();
  }

  function drawRing() {
    const { radius } = world.resource('Ring');
    hoop('#8f7bff22', radius, 26);
    disc('#182046', radius);
    for (let line = 60; line < radius; line += 70) hoop('#ffffff10', line, 2);
    hoop('#a595ff', radius, 5);
  }

  function drawBomb(entity: Entity) {
    const { fuse, reach } = world.get(entity, 'Bomb')!;
    const { radius } = world.get(entity, 'Body')!;
    if (fuse < 1) disc(`rgb(255 215 94 / ${0.2 * (1 - fuse)})`, reach);
    disc('#070a14', radius);
    disc('#ffd75e', radius * (0.45 + 0.15 * Math.sin(30 / (fuse + 0.6))));
    hoop('#ffd75e', radius, 3, Math.min(1, fuse / 2));
  }

  function drawFighter(entity: Entity) {
    const { player, facing, charge } = world.get(entity, 'Fighter')!;
    const { radius, vx, vy } = world.get(entity, 'Body')!;
    const colour = COLOURS[player];
    if (world.resource('Round').phase === 'fighting') {
      for (let i = 1; i < 6; i++)
        disc(`${colour}22`, radius - 2 * i, (-vx * i) / 45, (-vy * i) / 45);
    }
    disc(colour, radius);
    hoop(charge < 1 ? `${colour}77` : '#f4f8ff', radius + 6, 3, charge);
    context.rotate(facing);
    for (const y of [-9, 9]) {
      disc('#ffffff', 7.5, 10, y);
      disc('#070a14', 4, 13, y);
    }
  }

  function drawCall() {
    const { phase, seconds } = world.resource('Round');
    const call = phase === 'ready' ? 'Ready' : phase === 'fighting' && seconds < 0.5 ? 'Go!' : '';
    Object.assign(context, { font: '800 64px system-ui', textAlign: 'center', fillStyle: '#fff' });
    context.fillText(call, 0, -90);
  }

  return (alpha) => {
    clear(context, SIZE, SIZE);
    context.translate(SIZE / 2, SIZE / 2);
    drawRing();
    for (const entity of bodies) {
      const [from, to] = [world.get(entity, 'Previous')!, world.get(entity, 'Position')!];
      context.save();
      context.translate(from.x + (to.x - from.x) * alpha, from.y + (to.y - from.y) * alpha);
      if (world.has(entity, 'Bomb')) drawBomb(entity);
      else drawFighter(entity);
      context.restore();
    }
    drawEffects();
    drawCall();
  };
}
