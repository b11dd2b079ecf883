// flags: -Werror -Wundef -Wno-error=cpp -Wno-unknown-pragmas -Wall -Wsome-other-compilers
#pragma unheard_of
#warning stays
// not: unheard_of
// check: 3:2: warning: #warning stays [-Wcpp]
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wundef"
#if HIDDEN
#endif
#pragma GCC diagnostic warning "-Wundef"
#if MILD
#endif
#pragma GCC diagnostic pop
#if SEVERE
#endif
// not: HIDDEN
// check: warning: 'MILD' is not defined, and counts as 0 [-Wundef]
// check: error: 'SEVERE' is not defined, and counts as 0 [-Werror=undef]
