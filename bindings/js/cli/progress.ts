import { clearLine, cursorTo } from 'node:readline';

const TERMINAL_INTERVAL = 200;
const LOG_INTERVAL = 2000;

/**
 * Says what is going on for as long as `work` takes: on one line of a terminal, which is then
 * erased, or on a new line of a log every few seconds. Quick work shows nothing.
 */
export async function withProgress<T>(describe: () => string, work: Promise<T>): Promise<T> {
  const { stdout } = process;
  const start = performance.now();
  const status = () => `${describe()} (${Math.round((performance.now() - start) / 1000)} s)`;
  const draw = (text: string) => {
    cursorTo(stdout, 0);
    // A line that wraps could not be erased.
    stdout.write(text.slice(0, (stdout.columns || Infinity) - 1));
    clearLine(stdout, 1);
  };
  const timer = stdout.isTTY
    ? setInterval(() => draw(status()), TERMINAL_INTERVAL)
    : setInterval(() => console.log(status()), LOG_INTERVAL);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    if (stdout.isTTY) draw('');
  }
}
