// Unlike gcc, minicc drops the comma of `only()` under -std=c11 too. Programs may rely on that.
// flags: -E -P -std=c11
#define only(...) f(0, ##__VA_ARGS__)
#define more(a, ...) f(a, ##__VA_ARGS__)
only() more(1)
// check: f(0) f(1)
