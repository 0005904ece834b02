// The rooms alone, with no pages: one more process beside `npm start`, given the same REDIS_URL.
import { serveRooms } from '../../rooms/serve.js';

const { url } = await serveRooms(process.env);
console.log(`Demo rooms: ${url}`);
