import { useCallback } from 'react';
import type { Component, ComponentName, Entity, Frozen, Schema } from '../runtime/schema.js';
import { coreOf, type World } from '../runtime/world.js';
import { afterCalls } from './after-calls.js';
import { useValue } from './use-value.js';

/** An entity's component, however it is changed. Undefined with no entity, or if it lacks one. */
export function useComponent<S extends Schema, Name extends ComponentName<S>>(
  world: World<S>,
  entity: Entity | null | undefined,
  component: Name,
): Frozen<Component<S, Name>> | undefined {
  const core = coreOf(world);
  const subscribe = useCallback((look: () => void) => afterCalls(core, look), [core]);
  const read = useCallback(() => world.get(entity ?? 0, component), [world, entity, component]);
  return useValue(subscribe, read);
}
