// What Vite's dev server gives in place of 'tickwire/module'.
export * from '../module.js';
export { createWorldFrom, follow } from './hot-module.js';
