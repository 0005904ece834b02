// What each event looks like. The replay waits for each of these, and the world is as it was at that
// moment: at `confirmed` the event has yet to apply, and at `applied` it has.
import type { Entity } from 'tickwire';
import { capital, find } from './dom.js';
import { burst, cells, float, play, shoot } from './motion.js';
import { figureOf, identityOf } from './units.js';
import { type View } from './world.js';

export function addAnimations(view: View, draw: () => void): void {
  const at = (unit: Entity) => view.world.get(unit, 'Position')!;
  const body = (unit: Entity) => find('.body', figureOf(unit));

  view.animate('unit.moved', {
    confirmed({ data: { entityId, path }, signal }) {
      const translate = path.map(({ x, y }) => cells(x - path[0].x, y - path[0].y));
      const steps = path.length - 1;
      const hop = { translate: [cells(0, 0), cells(0, -0.14), cells(0, 0)] };
      return Promise.all([
        play(
          figureOf(entityId),
          { translate, zIndex: [16, 16] },
          { id: 'walk', duration: 140 * steps, signal },
        ),
        play(body(entityId), hop, { id: 'hop', duration: 140, iterations: steps, signal }),
      ]);
    },
    applied: draw,
  });

  // The wind-up. It is on the attack and not the damage, which a dodge may yet prevent.
  view.animate('unit.attack', {
    async confirmed({ type, data: { entityId, targetId }, signal }) {
      const [from, to] = [at(entityId), at(targetId)];
      const angle = Math.atan2(to.y - from.y, to.x - from.x);
      const toward = (far: number) => cells(far * Math.cos(angle), far * Math.sin(angle));
      const { role } = identityOf(entityId);
      const frames = {
        translate: [0, -0.2, -0.24, role === 'knight' ? 0.55 : 0.12].map(toward),
        scale: [1, 1.12, 1.15, 1],
        filter: ['none', 'brightness(1.2)', 'brightness(1.5)', 'none'],
        offset: [0, 0.45, 0.8, 1],
      };
      await play(body(entityId), frames, { id: 'wind-up', duration: 480, signal });
      if (role === 'ranger') await shoot('arrow', from, to, signal);
      if (role === 'mage') await shoot(type === 'unit.cast' ? 'curse' : 'spark', from, to, signal);
    },
  });

  view.animate('unit.damaged', {
    // The strike.
    applied({ data: { entityId, amount }, signal }) {
      draw();
      const frames = {
        translate: [0, -0.12, 0.1, -0.05, 0].map((x) => cells(x, 0)),
        filter: ['brightness(4)', 'none'],
      };
      return Promise.all([
        play(body(entityId), frames, { id: 'strike', duration: 320, signal }),
        burst(at(entityId), signal),
        float(`−${amount}`, 'damage', at(entityId), signal),
      ]);
    },
    prevented({ data: { entityId }, signal }) {
      const frames = {
        translate: [0, 0.4, 0.4, 0].map((x) => cells(x, -x / 3)),
        opacity: [1, 0.5, 1],
      };
      return Promise.all([
        play(body(entityId), frames, { id: 'sidestep', duration: 450, easing: 'ease-out', signal }),
        float('Dodged', 'dodge', at(entityId), signal),
      ]);
    },
  });

  view.animate('unit.healed', {
    async confirmed(heal) {
      const victim = heal.causedBy('unit.damaged')?.data.entityId;
      if (victim) await shoot('life', at(victim), at(heal.data.entityId), heal.signal);
    },
    applied({ data: { entityId, amount }, signal }) {
      draw();
      return float(`+${amount}`, 'heal', at(entityId), signal);
    },
  });

  view.animate('unit.defeated', {
    confirmed({ data: { entityId }, signal }) {
      const frames = { rotate: ['0deg', '80deg'], scale: [1, 0.6], opacity: [1, 0] };
      return play(body(entityId), frames, { id: 'fall', duration: 500, easing: 'ease-in', signal });
    },
    applied: draw,
  });

  function announce(text: string, signal: AbortSignal) {
    draw();
    const banner = find('#banner');
    banner.textContent = text;
    const frames = { opacity: [0, 1, 1, 1, 0], scale: ['1 0', '1', '1', '1', '1 0'] };
    return play(banner, frames, { id: 'banner', duration: 800, signal });
  }

  view.animate('card.shown', {
    applied: ({ data, signal }) => announce(`${capital(data.kind)}!`, signal),
  });
  view.animate('turn.started', {
    applied: ({ data, signal }) => announce(`${capital(data.side)}’s turn`, signal),
  });
}
