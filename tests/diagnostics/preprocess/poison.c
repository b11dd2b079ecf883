// flags: -E
#define allocate malloc
#pragma GCC poison malloc
allocate
// not: 4:1:
malloc
// check: 6:1: error: attempt to use poisoned 'malloc'
#ifdef malloc
#endif
// check: 8:8: error: attempt to use poisoned 'malloc'
#if defined malloc
#endif
// check: 11:13: error: attempt to use poisoned 'malloc'
#undef malloc
// check: 14:8: error: attempt to use poisoned 'malloc'
