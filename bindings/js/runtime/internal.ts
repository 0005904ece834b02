/** The key under which the public objects keep what only Tickwire's own modules use. */
export const internal = Symbol('tickwire');
