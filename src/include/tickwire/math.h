// Trigonometry that gives the same bits on every platform, which the C library's does not. Use it
// where a recording made in a browser must replay natively. Angles are in radians.
//
// `+`, `-`, `*`, `/`, sqrtf, fabsf, floorf and fmodf are exact everywhere, and need no stand-in.
#ifndef TICKWIRE_MATH_H
#define TICKWIRE_MATH_H

#include "types.h"

TW_BEGIN_DECLS

// The sine and the cosine, within 1e-7 of the true value for angles up to a million either way.
// Past a billion, the result is NaN.
float tw_sin(float angle);
float tw_cos(float angle);

// The angle from the positive x axis to the point (x, y). It is from -pi to pi, within 2e-7 of the
// true value, and 0 where both are 0.
float tw_atan2(float y, float x);

TW_END_DECLS

#endif
