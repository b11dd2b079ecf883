/* libgcc's record of the processor's features agrees with the processor itself. */
// targets: x86_64
#include <stdio.h>

static unsigned basic_features(void)
{
    unsigned leaf = 1, features = 0;
    __asm__("cpuid" : "+a"(leaf), "+c"(features) : : "rbx", "rdx");
    return features;
}

int main(void)
{
    __builtin_cpu_init();
    unsigned features = basic_features();
    printf("%d %d\n", !!__builtin_cpu_supports("sse2"), !!__builtin_cpu_supports("x86-64"));
    printf("%d %d %d\n", !__builtin_cpu_supports("popcnt") == !(features >> 23 & 1),
           !__builtin_cpu_supports("movbe") == !(features >> 22 & 1),
           !__builtin_cpu_supports("rdrnd") == !(features >> 30 & 1));
}
