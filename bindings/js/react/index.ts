/**
 * Hooks for React 18 or later. Each takes the world as an argument, so there is no provider.
 *
 * @module tickwire/react
 */

export { useComponent } from './use-component.js';
export { useEvent } from './use-event.js';
export { useLatest } from './use-latest.js';
