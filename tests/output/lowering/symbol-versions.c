// flags: -O2 -S -o -
__attribute__((symver("api@V1"), symver("api@@V2"))) int current(void) { return 2; }

// check: .symver current, api@@V2
// check: .symver current, api@V1
