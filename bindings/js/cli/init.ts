import { existsSync } from 'node:fs';
import { cp, readdir, rename, stat, writeFile } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { asCliError, CliError } from './cli-error.js';
import { packageRoot } from './core-sources.js';
import { ownSpec } from './own-spec.js';
import { shellPath } from './shell-word.js';

export const usage = `tickwire init DIR [--c]

  Makes a minimal Vite project, with one test, in a new or empty folder.

      --c                    with its rules in C`;

const testScripts = {
  js: 'node --test',
  c: 'tickwire build src/game.c --out build --debug && node --test',
};

/** The nearest name that npm allows: "My Café!" gives "my-cafe". */
function packageName(folder: string): string {
  const plain = basename(resolve(folder)).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const name = plain.match(/[a-z0-9]+/g)?.join('-');
  return name && name !== 'tickwire' ? name.slice(0, 214) : 'tickwire-game';
}

async function checkVacant(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  if (!(await stat(folder)).isDirectory()) throw new Error(`${folder} is a file, not a folder.`);
  const [file] = (await readdir(folder)).filter((name) => !['.git', '.DS_Store'].includes(name));
  if (file) {
    throw new Error(`${folder} already has files, such as ${file}. Name a new or empty folder.`);
  }
}

async function writeProject(folder: string, language: keyof typeof testScripts): Promise<void> {
  const manifest = {
    name: packageName(folder),
    private: true,
    type: 'module',
    scripts: {
      dev: 'vite',
      build: 'vite build',
      preview: 'vite preview',
      test: testScripts[language],
    },
    dependencies: { tickwire: ownSpec() },
    devDependencies: { vite: '^8.4.5' },
  };
  for (const template of ['page', language]) {
    await cp(join(packageRoot, 'templates', template), folder, { recursive: true });
  }
  // npm leaves a file named .gitignore out of a package.
  await rename(join(folder, 'gitignore'), join(folder, '.gitignore'));
  await writeFile(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = await asCliError(() =>
    parseArgs({ args, options: { c: { type: 'boolean', short: 'c' } }, allowPositionals: true }),
  );
  const [folder] = positionals;
  if (!folder) throw new CliError(`name a folder for the project.\n\n${usage}`);
  if (positionals.length > 1) {
    const quoted = shellPath(positionals.join(' '));
    throw new CliError(`name one folder. A name with spaces needs quotes: ${quoted}`);
  }
  await asCliError(async () => {
    await checkVacant(folder);
    await writeProject(folder, values.c ? 'c' : 'js');
  });

  const enter = relative('.', folder) ? [`cd ${shellPath(folder)}`] : [];
  const commands = [...enter, 'npm install', 'npm run dev'].map((command) => `  ${command}`);
  console.log(`Made a project in ${resolve(folder)}. Next:\n\n${commands.join('\n')}\n`);
}
