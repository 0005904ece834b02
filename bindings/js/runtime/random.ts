import type { Api } from './abi.js';
import { checkInteger, refuse } from './arguments.js';
import { fail } from './error.js';

/** A world's random numbers. The sequence depends only on the seed, and is the same in C. */
export interface Random {
  /** An integer from `min` to `max`, both included. Each must fit a signed 32-bit integer. */
  int(min: number, max: number): number;
  /** A number from 0 up to, but not including, 1. */
  float(): number;
  /**
   * Puts an array or a typed array in a random order, in place, and returns it.
   *
   * @throws `INVALID_ARGUMENT` for a frozen array, such as a list from `get`. Shuffle a copy.
   */
  shuffle<Items extends unknown[] | (ArrayBufferView & ArrayLike<unknown>)>(array: Items): Items;
  /**
   * One item of an array or a typed array.
   *
   * @throws `INVALID_ARGUMENT` if it is empty.
   */
  pick<Item>(array: ArrayLike<Item>): Item;
}

const checkBound = (bound: number) => checkInteger('Each bound', bound, -(2 ** 31), 2 ** 31 - 1);

function checkItems(what: string, array: unknown): unknown[] {
  const fits = Array.isArray(array) || (ArrayBuffer.isView(array) && 'length' in array);
  return fits ? (array as unknown[]) : refuse(what, 'an array or a typed array', array);
}

export const createRandom = (core: { readonly api: Api }): Random => ({
  int: (min, max) => core.api.random_int(checkBound(min), checkBound(max)),
  float: () => core.api.random_float(),

  // The draws are those of tw_shuffle_array.
  shuffle(array) {
    const items = checkItems('What is shuffled', array);
    if (Array.isArray(items) && Object.isFrozen(items))
      fail('INVALID_ARGUMENT', 'A frozen array cannot be shuffled. Shuffle a copy: [...array].');
    for (let i = 0, last = items.length - 1; i < last; i++) {
      const other = core.api.random_int(i, last);
      [items[i], items[other]] = [items[other], items[i]];
    }
    return array;
  },

  pick(array) {
    const { length } = checkItems('What is picked from', array);
    if (length === 0) fail('INVALID_ARGUMENT', 'The array to draw from is empty.');
    return array[core.api.random_int(0, length - 1)];
  },
});
