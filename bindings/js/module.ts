// What generated modules import. It is not API: build a module again when you upgrade Tickwire.
export { type AttachOptions, attachWorldTo } from './runtime/attach.js';
export { createWorldFrom } from './runtime/create-world.js';
