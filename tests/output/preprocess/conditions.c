// flags: -E -P -std=c23 -DGIVEN=3 -DFLAG -DGONE -UGONE
#define IS_GIVEN defined(GIVEN)
#if GIVEN * 2 + FLAG == 7 && IS_GIVEN && !defined GONE && unknown == 0 && true
arithmetic
#endif
#if -1 > 0u && -1 < 0 && -7 / 2 == -3 && -8 >> 1 == -4 && (1 ? -1 : 0u) > 0 && 1 << 63 < 0
signs
#endif
#if 0x1'0 == 0b10000 && 010 == 8 && 'a' == 97 && L'\x100' == 256 && 18446744073709551615 > 0
literals
#endif
#if (0 && 1 / 0) || (1 || 1 % 0) && (1 ? 2 : 1 / 0)
unevaluated
#endif
#if 0
don't
/* look
#else
*/ "/*"
#if garbage (
#else
#nonsense
#endif
#elifdef GONE
wrong
#elifndef GONE
alternative
#elif 1 / 0
wrong
#else
wrong
#endif
#if __has_include(<stddef.h>) && !__has_include("absent.h") && defined __has_builtin
queries
#endif
// check: arithmetic
// next: signs
// next: literals
// next: unevaluated
// next: alternative
// next: queries
