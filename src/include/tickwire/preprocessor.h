// Loops and choices for the declaration macros. Names that end in an underscore are not API.
//
// C11 has no empty `...`, so each list here comes after one leading argument that is not counted.
#ifndef TICKWIRE_PREPROCESSOR_H
#define TICKWIRE_PREPROCESSOR_H

#define TW_CAT_(a, b) TW_CAT_NOW_(a, b)
#define TW_CAT_NOW_(a, b) a##b
#define TW_QUOTE_(x) TW_QUOTE_NOW_(x)
#define TW_QUOTE_NOW_(x) #x
#define TW_SPREAD_(...) __VA_ARGS__
#define TW_CALL_(m, ...) m(__VA_ARGS__)
#define TW_FIRST_(...) TW_FIRST_NOW_(__VA_ARGS__, ~)
#define TW_FIRST_NOW_(first, ...) first

#define TW_PICK_(_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17,   \
                 _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, pick,  \
                 ...)                                                                              \
  pick
#define TW_COUNT_(...)                                                                             \
  TW_PICK_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15,    \
           14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, ~)

// `prefix`SOME_ or `prefix`NONE_, by whether a list follows the leading argument.
#define TW_BY_ANY_(prefix, ...)                                                                    \
  TW_CAT_(prefix, TW_PICK_(__VA_ARGS__, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_,    \
                           SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_,   \
                           SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_, SOME_,   \
                           SOME_, SOME_, SOME_, SOME_, NONE_, ~))

// TW_EACH_(m, context, leading, a, b) is m(context, a) m(context, b).
#define TW_EACH_(m, c, ...)                                                                        \
  TW_EACH_OF_(TW_CAT_(TW_CAT_(TW_EACH_, TW_COUNT_(__VA_ARGS__)), _), m, c, __VA_ARGS__, ~)
#define TW_EACH_OF_(each, m, c, leading, ...) each(m, c, __VA_ARGS__)
#define TW_EACH_0_(m, c, ...)
#define TW_EACH_1_(m, c, x, ...) m(c, x) TW_EACH_0_(m, c, __VA_ARGS__)
#define TW_EACH_2_(m, c, x, ...) m(c, x) TW_EACH_1_(m, c, __VA_ARGS__)
#define TW_EACH_3_(m, c, x, ...) m(c, x) TW_EACH_2_(m, c, __VA_ARGS__)
#define TW_EACH_4_(m, c, x, ...) m(c, x) TW_EACH_3_(m, c, __VA_ARGS__)
#define TW_EACH_5_(m, c, x, ...) m(c, x) TW_EACH_4_(m, c, __VA_ARGS__)
#define TW_EACH_6_(m, c, x, ...) m(c, x) TW_EACH_5_(m, c, __VA_ARGS__)
#define TW_EACH_7_(m, c, x, ...) m(c, x) TW_EACH_6_(m, c, __VA_ARGS__)
#define TW_EACH_8_(m, c, x, ...) m(c, x) TW_EACH_7_(m, c, __VA_ARGS__)
#define TW_EACH_9_(m, c, x, ...) m(c, x) TW_EACH_8_(m, c, __VA_ARGS__)
#define TW_EACH_10_(m, c, x, ...) m(c, x) TW_EACH_9_(m, c, __VA_ARGS__)
#define TW_EACH_11_(m, c, x, ...) m(c, x) TW_EACH_10_(m, c, __VA_ARGS__)
#define TW_EACH_12_(m, c, x, ...) m(c, x) TW_EACH_11_(m, c, __VA_ARGS__)
#define TW_EACH_13_(m, c, x, ...) m(c, x) TW_EACH_12_(m, c, __VA_ARGS__)
#define TW_EACH_14_(m, c, x, ...) m(c, x) TW_EACH_13_(m, c, __VA_ARGS__)
#define TW_EACH_15_(m, c, x, ...) m(c, x) TW_EACH_14_(m, c, __VA_ARGS__)
#define TW_EACH_16_(m, c, x, ...) m(c, x) TW_EACH_15_(m, c, __VA_ARGS__)
#define TW_EACH_17_(m, c, x, ...) m(c, x) TW_EACH_16_(m, c, __VA_ARGS__)
#define TW_EACH_18_(m, c, x, ...) m(c, x) TW_EACH_17_(m, c, __VA_ARGS__)
#define TW_EACH_19_(m, c, x, ...) m(c, x) TW_EACH_18_(m, c, __VA_ARGS__)
#define TW_EACH_20_(m, c, x, ...) m(c, x) TW_EACH_19_(m, c, __VA_ARGS__)
#define TW_EACH_21_(m, c, x, ...) m(c, x) TW_EACH_20_(m, c, __VA_ARGS__)
#define TW_EACH_22_(m, c, x, ...) m(c, x) TW_EACH_21_(m, c, __VA_ARGS__)
#define TW_EACH_23_(m, c, x, ...) m(c, x) TW_EACH_22_(m, c, __VA_ARGS__)
#define TW_EACH_24_(m, c, x, ...) m(c, x) TW_EACH_23_(m, c, __VA_ARGS__)
#define TW_EACH_25_(m, c, x, ...) m(c, x) TW_EACH_24_(m, c, __VA_ARGS__)
#define TW_EACH_26_(m, c, x, ...) m(c, x) TW_EACH_25_(m, c, __VA_ARGS__)
#define TW_EACH_27_(m, c, x, ...) m(c, x) TW_EACH_26_(m, c, __VA_ARGS__)
#define TW_EACH_28_(m, c, x, ...) m(c, x) TW_EACH_27_(m, c, __VA_ARGS__)
#define TW_EACH_29_(m, c, x, ...) m(c, x) TW_EACH_28_(m, c, __VA_ARGS__)
#define TW_EACH_30_(m, c, x, ...) m(c, x) TW_EACH_29_(m, c, __VA_ARGS__)
#define TW_EACH_31_(m, c, x, ...) m(c, x) TW_EACH_30_(m, c, __VA_ARGS__)
#define TW_EACH_32_(m, c, x, ...) m(c, x) TW_EACH_31_(m, c, __VA_ARGS__)

#endif
