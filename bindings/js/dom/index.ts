/**
 * Buttons, forms, outputs, keys and the frame loop.
 *
 * @module tickwire/dom
 */

export { bindKeys } from './keys.js';
export { startLoop } from './loop.js';
export { wire } from './wire.js';

export type { KeyBinding } from './keys.js';
export type { Clock } from './loop.js';
