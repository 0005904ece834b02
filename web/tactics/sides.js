/** Each side's player number is its place here. */
export const SIDES = /** @type {const} */ (['azure', 'ember']);
