// The panel of an online game: the player's side, who else is there, and the link to share.
import type { SeatStatus } from 'tickwire/colyseus';
import { capital, find } from './dom.js';
import { SIDES } from './sides.js';
import type { Side } from './world.js';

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
  find('#bot-instead').hidden = true;
  find('#invitation').hidden = over || !link.value;
  find('#new-game').hidden = !over;
}

export function showSeats(
  seats: readonly SeatStatus[],
  yours: Side | undefined,
  hasBot: boolean,
): void {
  link.value = location.href;
  showStatus(yours ? `You are ${capital(yours)}.` : 'You are watching.');
  find('#seat').className = yours ?? '';
  const news = SIDES.map((side, player) => {
    if (seats[player] === 'away') return `${capital(side)} has dropped out.`;
    return seats[player] === 'free' ? `Waiting for ${capital(side)}: share the link.` : '';
  });
  if (hasBot) news.push('Ember is the bot.');
  find('#company').textContent = news.join(' ').trim() || 'Others can watch by the link.';
  find('#bot-instead').hidden = !seats.includes('free');
}
