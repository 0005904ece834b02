import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createLogger, createServer } from 'vite';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** Sends /breakout to /breakout/, where the page's relative links work. */
function addSlash({ url }, response, next) {
  const [, name, query = ''] = /^\/([\w-]+)(\?.*)?$/.exec(url) ?? [];
  const isPage = name === 'docs' || (name && existsSync(path(`${name}/index.html`)));
  if (!isPage) return next();
  response.writeHead(302, { Location: `/${name}/${query}` }).end();
}

/** A tab that closes in mid-match resets its socket, which Vite's proxy would log as an error. */
function createQuietLogger() {
  const logger = createLogger('warn');
  const { error } = logger;
  logger.error = (message, options) => {
    const isReset = ['ECONNRESET', 'EPIPE'].includes(options?.error?.code);
    if (!isReset || !message.includes('ws proxy')) error(message, options);
  };
  return logger;
}

/** Serves the demos on loopback. `options` are Vite's server options. */
export async function serveDemos(options) {
  const vite = await createServer({
    root: path('.'),
    appType: 'mpa',
    logLevel: 'warn',
    customLogger: createQuietLogger(),
    plugins: [
      { name: 'add-slash', configureServer: (vite) => void vite.middlewares.use(addSlash) },
    ],
    server: { host: '127.0.0.1', fs: { allow: [path('.'), path('../dist')] }, ...options },
  });
  await vite.listen();
  const { local, network } = vite.resolvedUrls;
  return { url: local[0] ?? network[0], close: () => vite.close() };
}
