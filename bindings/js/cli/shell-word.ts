// Quoting, for the commands that users are given to copy.

export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_./=-]+$/u.test(text)) return text;
  return process.platform === 'win32' ? `"${text}"` : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A path that a command cannot take for an option. */
export const shellPath = (path: string) => shellWord(path.startsWith('-') ? `./${path}` : path);
