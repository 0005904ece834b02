/** The code blocks of a page. A block may name a file after its language. */
export function blocksOf(markdown) {
  return [...markdown.matchAll(/^```(\w*)(?: (\S+))?\n(.*?)^```$/gms)].map((match) => ({
    language: match[1],
    file: match[2],
    code: match[3],
    line: markdown.slice(0, match.index).split('\n').length,
  }));
}
