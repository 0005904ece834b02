// The controls keep no copy of the swarm's state: each emits a request, and shows what C says.
import { type PointerEvent, useEffect, useState } from 'react';
import { useComponent, useLatest } from 'tickwire/react';
import { LureEvents, LureInputEvents, SwarmEvents, SwarmInputEvents } from './swarm.c';
import { world } from './world.js';

const SHAPES = ['galaxy', 'currents', 'knot'] as const;

/** After a drag, the arrow keys go back to steering the lure. */
const dropFocus = ({ currentTarget }: PointerEvent<HTMLElement>) => currentTarget.blur();

export function Hud({ onInspect }: { onInspect: () => void }) {
  const swarm = useLatest(world, SwarmEvents.CHANGED)!;
  return (
    <section className="panel" aria-label="Controls">
      <div className="shapes" role="group" aria-label="Shape">
        {SHAPES.map((shape) => (
          <button
            key={shape}
            id={shape}
            aria-pressed={shape === swarm.shape}
            onClick={() => world.emit(SwarmInputEvents.SHAPE, { shape })}
          >
            {shape}
          </button>
        ))}
      </div>
      <label id="count">
        Entities <b>{swarm.count.toLocaleString('en')}</b>
        <input
          type="range"
          min={5000}
          max={100000}
          step={5000}
          value={swarm.count}
          onPointerUp={dropFocus}
          onChange={({ target }) =>
            world.emit(SwarmInputEvents.RESIZE, { count: target.valueAsNumber })
          }
        />
      </label>
      <Pull />
      <div className="actions">
        <Pause />
        <button id="scatter" onClick={() => world.emit(SwarmInputEvents.SCATTER)}>
          Scatter
        </button>
        <button id="inspect" onClick={onInspect}>
          Inspector
        </button>
      </div>
    </section>
  );
}

/** The inspector pauses the world too, and no event tells of that, so this looks now and then. */
function Pause() {
  const [paused, setPaused] = useState(world.paused);
  useEffect(() => {
    const timer = setInterval(() => setPaused(world.paused), 100);
    return () => clearInterval(timer);
  }, []);
  return (
    <button
      id="pause"
      className={paused ? 'primary' : ''}
      onClick={() => setPaused((world.paused = !world.paused))}
    >
      {paused ? 'Resume' : 'Pause'}
    </button>
  );
}

/** The lure changes as it moves, so this is a component of its own, and the rest does not render. */
function Pull() {
  const entity = useLatest(world, LureEvents.CREATED)?.entityId;
  const pull = useComponent(world, entity, 'Lure')?.pull ?? 0;
  return (
    <label id="pull">
      Lure{' '}
      <b>
        {pull < 0 ? 'repels' : 'attracts'} {Math.abs(pull)}%
      </b>
      <input
        type="range"
        min={-100}
        max={100}
        step={10}
        value={pull}
        onPointerUp={dropFocus}
        onChange={({ target }) =>
          world.emit(LureInputEvents.PULL, { percent: target.valueAsNumber })
        }
      />
    </label>
  );
}
