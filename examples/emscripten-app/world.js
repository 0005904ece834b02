import createApp from './build/app.js';
import { attachWorld } from './build/rules.js';

const app = await createApp(); // main has run
export const world = attachWorld(app, app._app_world());
