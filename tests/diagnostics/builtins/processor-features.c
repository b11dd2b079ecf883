// flags: --target=aarch64
#if __has_builtin(__builtin_cpu_supports)
#error a portable program would take the wrong path
#endif

int has_vectors(void)
{
    // not: wrong path
    // check: error: asking for the processor's features is not supported on this target
    return __builtin_cpu_supports("avx2");
}
