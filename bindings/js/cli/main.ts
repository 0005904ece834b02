#!/usr/bin/env node
import * as build from './build.js';
import { CliError, reportErrors } from './cli-error.js';
import { splitArguments } from './companion.js';
import * as init from './init.js';
import * as inspect from './inspect.js';
import { version } from './own-spec.js';
import * as verify from './verify.js';

const commands = new Map(Object.entries({ init, build, inspect, verify }));
const usage = [...commands.values()].map((command) => command.usage).join('\n\n');

await reportErrors(async () => {
  const args = process.argv.slice(2);
  const command = commands.get(args[0]);
  const [own] = splitArguments(args);
  if (args.length === 0 || own.includes('--help') || own.includes('-h')) {
    console.log(command?.usage ?? usage);
  } else if (args[0] === '--version') {
    console.log(version);
  } else if (command) {
    await command.run(args.slice(1));
  } else {
    throw new CliError(`unknown command "${args[0]}".\n\n${usage}`);
  }
});
