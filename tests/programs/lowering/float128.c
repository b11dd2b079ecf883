// _Float128: arithmetic, conversions, constants, and its way through calls.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef _Complex float __attribute__((mode(TC))) Complex;
struct Boxed {
    _Float128 value;
};

static void show(_Float128 value)
{
    unsigned long words[2];
    memcpy(words, &value, sizeof words);
    printf("%016lx%016lx\n", words[1], words[0]);
}

__attribute__((noinline)) static struct Boxed sum(struct Boxed first, int count, ...)
{
    va_list list;
    va_start(list, count);
    while (count--)
        first.value += va_arg(list, _Float128);
    va_end(list);
    return first;
}

static const _Float128 third = 1.0f128 / 3;

int main(void)
{
    volatile _Float128 one = 1, three = 3.0q;
    volatile long double extended = 0.1f;
    volatile unsigned long large = -1;
    _Float128 ratio = one / three;
    show(third);
    show(-ratio * extended + large - 0.5);
    show(ratio < one ? __builtin_fabsf128(-ratio) : one);
    show(__builtin_copysignf128(three, -one));
    show(sum((struct Boxed){ratio}, 9, one, one, one, one, one, one, one, three, third).value);
    printf("%d %.17g %.10Lg %lu %d\n", ratio == third, (double)ratio, (long double)ratio,
           (unsigned long)(large * ratio), (int)(__int128)(three * three));
    printf("%d %d %d %d\n", __builtin_isnan((one - one) / (one - one)), !!__builtin_signbit(-one),
           __builtin_isinf_sign(-one * __builtin_inff128()), __builtin_isnormal(ratio));
    Complex number = __builtin_complex(ratio, (_Float128)three);
    number = number * number / (number + 1);
    printf("%g %g %zu\n", (double)__real__ number, (double)__imag__ number, sizeof(extended + one));
}
