// Users' names go into generated code only through these, so that they stay text.

/** A literal that is also safe inside an inline script. */
export const quote = (value: unknown) => JSON.stringify(value).replaceAll('<', '\\u003c');

const isIdentifier = (name: string) => /^[A-Za-z_$][\w$]*$/.test(name);

/** A name as the key in an object literal or type. */
export const property = (name: string) => (isIdentifier(name) ? name : quote(name));

/** Plain data as an expression. Unlike JSON, it keeps the infinities and -0. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join()}]`;
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value);
  if (typeof value !== 'object' || value === null) return quote(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([name, member]) => `${quote(name)}:${literal(member)}`).join()}}`;
}

/** `.name` or `["name"]`. */
export const access = (name: string) => (isIdentifier(name) ? `.${name}` : `[${quote(name)}]`);
