import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { root } from './modules.js';

const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** As a bundler would: an import map does not reach a Worker. */
const resolveImports = (code) =>
  code.replace(/(?<=from |import\()(['"])(tickwire(?:\/\w+)?)\1/g, (_, quote, name) => {
    return `'/${relative(root, fileURLToPath(import.meta.resolve(name)))}'`;
  });

/**
 * Serves `{ path: text }` and the package's dist/ on a free loopback port. `files` may be added to
 * later. Returns `{ url, close }`.
 */
export async function serveFiles(files, headers = {}) {
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, 'http://localhost').pathname
      .slice(1)
      .replace(/(^|\/)$/, '$1index.html');
    if (path === 'favicon.ico') return response.writeHead(204).end();
    const file = path.startsWith('dist/') ? await readFile(join(root, path)) : files[path];
    if (file === undefined) return response.writeHead(404).end();
    if (path.startsWith('dist/')) response.setHeader('Cache-Control', 'max-age=3600');
    const type = `${TYPES[extname(path)] ?? 'text/html'}; charset=utf-8`;
    return response
      .writeHead(200, { 'Content-Type': type, ...headers })
      .end(resolveImports(`${file}`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, close };
}
