// flags: -E -P -std=c23 -fmacro-prefix-map=builtin_=own/
__FILE__ __BASE_FILE__ __FILE_NAME__
// check: "own/macros.c" "own/macros.c" "builtin_macros.c"
__has_attribute(gnu::packed) __has_c_attribute(__gnu__::packed) __has_c_attribute(other::packed)
// next: 1 1 0
#define join(a, b) a##b
join(1, $) join(x, 3ème) \u00e9t\u00e9 <: :> <% %> join(%:, %:)
// next: 1$ x3ème été <: :> <% %> %:%:
#if true && (6 & 3) == 2 && (6 ^ 3) == 5 && (6 | 3) == 7 && +1 == (0, 1)
evaluated
#endif
// next: evaluated
