// What React draws over the canvas: a ring at the lure, and a ripple where the swarm was scattered.
import { useState } from 'react';
import { useComponent, useEvent, useLatest } from 'tickwire/react';
import { LureEvents, SwarmEvents } from './swarm.c';
import { world } from './world.js';

const place = ({ x, y }: { x: number; y: number }) => ({
  translate: `${50 * x}cqmin ${50 * y}cqmin`,
});

export function Marks() {
  const entity = useLatest(world, LureEvents.CREATED)?.entityId;
  const lure = useComponent(world, entity, 'Lure');
  const [ripple, setRipple] = useState<{ x: number; y: number; id: number }>();
  useEvent(world, SwarmEvents.SCATTERED, (at) =>
    setRipple((last) => ({ ...at, id: (last?.id ?? 0) + 1 })),
  );
  return (
    <div className="marks" aria-hidden>
      {lure && <i className="lure" style={{ ...place(lure), opacity: lure.power }} />}
      {ripple && <i className="ripple" key={ripple.id} style={place(ripple)} />}
    </div>
  );
}
