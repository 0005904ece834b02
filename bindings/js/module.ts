// What generated modules import. It is not API: build a module again when you upgrade Tickwire.
export { createWorldFrom } from './runtime/create-world.js';
