import { find } from './dom.js';
import { playSideBySide } from './side-by-side.js';

const roomId = new URLSearchParams(location.search).get('room');
if (roomId === null) {
  playSideBySide();
} else {
  find('main').classList.replace('local', 'online');
  const { playOnline } = await import('./online.js');
  await playOnline(roomId);
}
