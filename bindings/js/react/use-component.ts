import { useCallback } from 'react';
import type { Component, ComponentName, Entity, Frozen, Schema } from '../runtime/schema.js';
import { coreOf, type World } from '../runtime/world.js';
import { afterCalls } from './after-calls.js';
import { useValue } from './use-value.js';

/**
 * A frozen copy of an entity's component, which renders again when that differs by value, however
 * it was changed. It is undefined with no entity, or if the entity lacks the component.
 */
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
