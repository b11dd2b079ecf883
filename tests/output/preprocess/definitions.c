// flags: -E -dD -DGIVEN=2
#define twice(x) x x
twice(GIVEN)
#undef twice
twice(GIVEN)
// check: #define __STDC__ 1
// check: #define GIVEN 2
// check: #define twice(x) x x
// next: 2 2
// next: #undef twice
// next: twice(2)
