/**
 * Trigonometry that gives the same bits on every engine, and the same as `tw_sin` and its kin in C.
 * Use it in rules, in place of `Math`'s. Arguments and results are rounded to f32.
 *
 * @module tickwire/math
 */

// This follows src/base/math.c operation for operation, and uses only those that IEEE 754 defines
// exactly.
import { checkNumber } from '../runtime/arguments.js';

const { PI, abs, fround } = Math;

/** The series of sine (from power 1) or of cosine (from power 0), for up to an eighth of a turn. */
function series(x: number, power: number): number {
  let term = power ? x : 1;
  let sum = term;
  for (; power < 12; power += 2) {
    term *= (-x * x) / ((power + 1) * (power + 2));
    sum += term;
  }
  return sum;
}

/** The sine of an angle plus some quarter turns. */
function sine(radians: number, quarters: number): number {
  const angle = fround(checkNumber('An angle', radians));
  if (!(abs(angle) <= 1e9)) return NaN;
  const nearest = (angle / (PI / 2) + (angle < 0 ? -0.5 : 0.5)) | 0;
  quarters += nearest;
  const value = series(angle - nearest * (PI / 2), quarters & 1 ? 0 : 1);
  return fround(quarters & 2 ? -value : value);
}

/**
 * The sine of an angle in radians. It is within 1e-7 of the true value for f32 angles up to a
 * million radians, and NaN past a billion.
 */
export function sin(angle: number): number {
  return sine(angle, 0);
}

/**
 * The cosine of an angle in radians. It is within 1e-7 of the true value for f32 angles up to a
 * million radians, and NaN past a billion.
 */
export function cos(angle: number): number {
  return sine(angle, 1);
}

/** For a slope from 0 to 1. Above 0.4 the series is too slow, so it is measured from the diagonal. */
function arcTangent(slope: number): number {
  const steep = slope > 0.4;
  const x = steep ? (slope - 1) / (slope + 1) : slope;
  let sum = 0;
  for (let power = 1, term = x; power < 24; power += 2) {
    sum += term / power;
    term *= -x * x;
  }
  return steep ? PI / 4 + sum : sum;
}

/**
 * The angle of the point (x, y) in radians, from -π to π. It is within 2e-7 of the true value for
 * f32 arguments, and 0 where both are 0.
 */
export function atan2(y: number, x: number): number {
  y = fround(checkNumber("atan2's y", y));
  x = fround(checkNumber("atan2's x", x));
  const across = abs(x);
  const up = abs(y);
  if (across === 0 && up === 0) return 0;
  let angle = PI / 4;
  if (up !== across)
    angle = up < across ? arcTangent(up / across) : PI / 2 - arcTangent(across / up);
  if (x < 0) angle = PI - angle;
  return fround(y < 0 ? -angle : angle);
}
