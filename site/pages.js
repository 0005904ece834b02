// Copies the manual to build/pages, and gives each file that it links to a page there too.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { root } from '../scripts/processes.js';

const HEADERS = 'src/include';
const IMAGE = /\.(png|svg|webp)$/;
const GENERATED = /^(build|dist|node_modules|\..*|.*\.d\.c\.ts)$/;
const LANGUAGES = { '.h': 'c' };

/** A code block, a code span or a link's target. The first two may hold what looks like a link. */
const TOKEN = /^( *)(`{3,})(.*)\n([^]*?)^\1\2$|(`+).+?\5|\]\(([^)\s]+)\)/gm;

const read = (path) => readFileSync(join(root, path), 'utf8');
const isFolder = (path) => statSync(join(root, path)).isDirectory();

const filesIn = (folder, extension) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((file) => file.endsWith(extension))
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
    .sort();

export const headers = () => filesIn(HEADERS, '.h');

/** The site's address for a path of the repository. */
export function addressOf(path) {
  if (path === 'docs' || path === 'docs/README.md') return '/index.md';
  if (path === 'README.md') return '/overview.md';
  const address = `/source/${path}`.replace('/source/docs', '').replace(`/source/${HEADERS}`, '/c');
  if (isFolder(path)) return `${address}/index.md`;
  return path.endsWith('.md') || IMAGE.test(path) ? address : `${address}.md`;
}

/** `linkTo` takes a path from the page's folder, and gives its address. */
export function convertMarkdown(text, linkTo) {
  return text.replace(TOKEN, (token, indent, fence, info, code, _, target) => {
    if (target) {
      const [path, anchor = ''] = target.split(/(?=#)/);
      return /^(#|\w+:)/.test(target) ? token : `](${linkTo(decodeURI(path))}${anchor})`;
    }
    const [, language, name] = /^(\w+) (\S*\.\w+)$/.exec(info) ?? [];
    if (!name) return token;
    // VitePress shows a block's name only in a group.
    const opening = `${indent}::: code-group\n${indent}${fence}${language} [${name}]`;
    return `${opening}\n${code}${indent}${fence}\n${indent}:::`;
  });
}

function showFile(path) {
  const extension = posix.extname(path);
  const language = LANGUAGES[extension] ?? extension.slice(1);
  const fence = '`'.repeat(8);
  const title = path.replace(`${HEADERS}/`, '');
  return `---\naside: false\n---\n\n# ${title}\n\n${fence}${language}\n${read(path)}${fence}\n`;
}

function showFolder(path, linkTo) {
  const isReference = path === HEADERS;
  const names = isReference
    ? headers().map((header) => posix.relative(HEADERS, header))
    : readdirSync(join(root, path)).filter((name) => !GENERATED.test(name) && !IMAGE.test(name));
  const list = names.map((name) => `- [\`${name}\`](${linkTo(name)})\n`).join('');
  if (!isReference) return `# ${path}/\n\n${list}`;
  return `# C reference\n\nThese are the public headers. Include \`<tickwire.h>\`.\n\n${list}`;
}

/** Returns a message for each link that leads nowhere. */
export function writePages(out) {
  const deadLinks = [];
  const paths = new Set([...filesIn('docs', '.md'), 'README.md', HEADERS]);
  // The loop also comes to the paths that `linkTo` adds.
  for (const path of paths) {
    const linkTo = (relative) => {
      const folder = isFolder(path) ? path : posix.dirname(path);
      const target = posix.join(folder, relative).replace(/\/$/, '');
      if (target.startsWith('..') || !existsSync(join(root, target))) {
        deadLinks.push(`${path} links to ${relative}, which is not in the repository.`);
        return relative;
      }
      if (target !== 'docs') paths.add(target);
      return addressOf(target);
    };
    const page = join(out, addressOf(path));
    mkdirSync(dirname(page), { recursive: true });
    if (IMAGE.test(path)) copyFileSync(join(root, path), page);
    else if (isFolder(path)) writeFileSync(page, showFolder(path, linkTo));
    else if (path.endsWith('.md')) writeFileSync(page, convertMarkdown(read(path), linkTo));
    else writeFileSync(page, showFile(path));
  }
  return deadLinks;
}
