// The panel of an online game: the player's side, who else is there, and the link to share.
import { capital, find } from './dom.js';
import type { Side } from './world.js';

/** What server/room.js sends each client. One that watches has no side. */
export interface Seats extends Record<Side, 'free' | 'here' | 'away'> {
  yours?: Side;
}

const link = find<HTMLInputElement>('#link');

export function openLobby(): void {
  find('main').classList.add('online');
  find('#lobby').hidden = false;
  link.addEventListener('focus', () => link.select());
  // Browsers give the clipboard only to pages on HTTPS or loopback.
  find('#copy').hidden = !isSecureContext;
  find('#copy').addEventListener('click', async () => {
    await navigator.clipboard.writeText(link.value);
    find('#copy').textContent = 'Copied';
  });
}

export function showStatus(text: string, { over = false } = {}): void {
  Object.assign(find('#seat'), { textContent: text, className: '' });
  find('#company').textContent = '';
  find('#invitation').hidden = over || !link.value;
  find('#new-game').hidden = !over;
}

export function showSeats({ yours, ...seats }: Seats): void {
  link.value = location.href;
  showStatus(yours ? `You are ${capital(yours)}.` : 'You are watching.');
  find('#seat').className = yours ?? '';
  const news = (['azure', 'ember'] as const).map((side) => {
    if (seats[side] === 'away') return `${capital(side)} has dropped out.`;
    return seats[side] === 'free' ? `Waiting for ${capital(side)}: share the link.` : '';
  });
  find('#company').textContent = news.join(' ').trim() || 'Others can watch by the link.';
}
