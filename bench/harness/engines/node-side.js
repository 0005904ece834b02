// Runs one side, alone in this process: node node-side.js SOURCE PLAN
import { pathToFileURL } from 'node:url';
import { sample } from '../sample.js';

const [source, plan] = process.argv.slice(2);
console.log(sample(await import(pathToFileURL(source)), JSON.parse(plan)));
