import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { addressOf, headers } from './pages.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

/** A group for each heading of docs/README.md, with the pages that begin the rows of its table. */
export function manualSidebar() {
  const sections = [];
  let group;
  for (const line of read('../docs/README.md').split('\n')) {
    const [, level, heading] = /^(###?) (.*)/.exec(line) ?? [];
    const [, text, path] = /^\| *\[(.+?)\]\(([^)#:]+)\)/.exec(line) ?? [];
    if (level === '##') sections.push((group = { text: heading, items: [] }));
    else if (level) sections.at(-1).items.push((group = { text: heading, items: [] }));
    else if (path) group.items.push({ text, link: addressOf(posix.join('docs', path)) });
    if (level === '###') group.collapsed = true;
  }
  return sections.filter(({ items }) => items.length > 0);
}

export function jsSidebar(entries = JSON.parse(read('build/js-navigation.json'))) {
  return entries.map(({ title, path, children }) => ({
    text: title,
    link: path && `/js/${path}`,
    ...(children && { items: jsSidebar(children), collapsed: Boolean(path) }),
  }));
}

export function cSidebar() {
  const items = headers().map((path) => ({ text: posix.basename(path), link: addressOf(path) }));
  return [{ text: 'C reference', link: '/c/', items }];
}
