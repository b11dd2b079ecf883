// flags: -E -P
#define list(...) [__VA_ARGS__] #__VA_ARGS__
#define named(first, rest...) f(first, ##rest)
#define optional(first, ...) g(first __VA_OPT__(, (__VA_ARGS__)))
#define pasted(a, ...) a##__VA_OPT__(x y)##a
#define quoted(...) #__VA_OPT__(has __VA_ARGS__)
#define nothing
A list() list(1, (2, 3),4)
// check: A [] "" [1, (2, 3),4] "1, (2, 3),4"
B named(1) named(1,) named(1,2,3)
// next: B f(1) f(1,) f(1,2,3)
C optional(1) optional(1, nothing) optional(1, 2, 3)
// next: C g(1 ) g(1 ) g(1 , (2, 3))
D pasted(p) pasted(p, 1) quoted() quoted(z)
// next: D pp px yp "" "has z"
