// Writes the site's pages to build/. A dead link or an undocumented member fails it.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fail, root, runNode } from '../scripts/processes.js';
import { writePages } from './pages.js';

const pages = join(root, 'site/build/pages');
rmSync(pages, { recursive: true, force: true });
const deadLinks = writePages(pages);
if (deadLinks.length > 0) fail(deadLinks.join('\n'));
runNode('site/node_modules/typedoc/bin/typedoc', ['--options', 'site/typedoc.config.js']);
