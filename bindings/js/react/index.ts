export { useComponent } from './use-component.js';
export { useEvent } from './use-event.js';
export { useLatest } from './use-latest.js';
