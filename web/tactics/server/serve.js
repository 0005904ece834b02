export { serveRooms } from '../../rooms/serve.js';
