#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as build from './build.js';
import { CliError, reportErrors } from './cli-error.js';
import { packageRoot } from './core-sources.js';
import * as inspect from './inspect.js';
import * as verify from './verify.js';

const commands = new Map(Object.entries({ build, inspect, verify }));
const usage = [...commands.values()].map((command) => command.usage).join('\n\n');

await reportErrors(async () => {
  const args = process.argv.slice(2);
  const command = commands.get(args[0]);
  if (args.length === 0 || args.includes('--help') || args.includes('-h')) {
    console.log(command?.usage ?? usage);
  } else if (args[0] === '--version') {
    console.log(JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')).version);
  } else if (command) {
    await command.run(args.slice(1));
  } else {
    throw new CliError(`unknown command "${args[0]}".\n\n${usage}`);
  }
});
