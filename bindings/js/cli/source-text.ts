// Users' names go into generated code only through these, so that they stay text.

/** A literal that is also safe inside an inline script. */
export const quote = (value: unknown) => JSON.stringify(value).replaceAll('<', '\\u003c');

const isIdentifier = (name: string) => /^[A-Za-z_$][\w$]*$/.test(name);

/** A name as the key in an object literal or type. */
export const property = (name: string) => (isIdentifier(name) ? name : quote(name));

/** `.name` or `["name"]`. */
export const access = (name: string) => (isIdentifier(name) ? `.${name}` : `[${quote(name)}]`);
