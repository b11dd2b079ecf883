// flags: -E -P -fopenmp
#define THREADS 4
#define PRAGMA(text) _Pragma(#text)
#define drop(x)
#pragma omp parallel num_threads(THREADS)
// check: #pragma omp parallel num_threads(4)
#pragma unknown THREADS
// next: #pragma unknown THREADS
before PRAGMA(GCC diagnostic ignored "-Wall") drop(_Pragma("pack()")) after
// next: before
// next: #pragma GCC diagnostic ignored "-Wall"
// next: after
#pragma push_macro("THREADS")
#undef THREADS
A THREADS
#pragma pop_macro("THREADS")
B THREADS __COUNTER__ __COUNTER__
// next: A THREADS
// next: B 4 0 1
