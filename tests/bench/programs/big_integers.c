/* Schoolbook arithmetic on large numbers: a factorial, Fibonacci numbers, a square, and decimals.
 */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LIMBS = 16384 };

typedef struct {
    int length;
    uint32_t limbs[LIMBS];
} Number;

static void multiply_small(Number *number, uint32_t factor)
{
    uint64_t carry = 0;
    for (int i = 0; i < number->length; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry)
        number->limbs[number->length++] = (uint32_t)carry;
}

/* `other` is at least as long as `sum`, whose unused limbs are zero. */
static void add(Number *sum, const Number *other)
{
    uint32_t carry = 0;
    for (int i = 0; i < other->length; i++) {
        uint64_t limb = (uint64_t)sum->limbs[i] + other->limbs[i] + carry;
        sum->limbs[i] = (uint32_t)limb;
        carry = limb >> 32;
    }
    sum->length = other->length;
    if (carry)
        sum->limbs[sum->length++] = carry;
}

static void multiply(Number *product, const Number *a, const Number *b)
{
    product->length = a->length + b->length;
    memset(product->limbs, 0, product->length * sizeof(uint32_t));
    for (int i = 0; i < a->length; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->length; j++) {
            carry += (uint64_t)a->limbs[i] * b->limbs[j] + product->limbs[i + j];
            product->limbs[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        product->limbs[i + b->length] = (uint32_t)carry;
    }
}

static uint32_t divide_by_billion(Number *number)
{
    uint64_t remainder = 0;
    for (int i = number->length - 1; i >= 0; i--) {
        remainder = remainder << 32 | number->limbs[i];
        number->limbs[i] = (uint32_t)(remainder / 1000000000);
        remainder %= 1000000000;
    }
    while (number->length && !number->limbs[number->length - 1])
        number->length--;
    return (uint32_t)remainder;
}

static long digit_sum(Number *number)
{
    long sum = 0;
    while (number->length)
        for (uint32_t group = divide_by_billion(number); group; group /= 10)
            sum += group % 10;
    return sum;
}

int main(void)
{
    static Number factorial = {1, {1}}, a = {1, {1}}, b = {1, {1}}, product;
    for (uint32_t factor = 2; factor <= 15000; factor++)
        multiply_small(&factorial, factor);
    for (int i = 0; i < 45000; i++) {
        add(&a, &b);
        add(&b, &a);
    }
    for (int i = 0; i < 8; i++)
        multiply(&product, &factorial, i % 2 ? &a : &b);
    printf("%ld\n", digit_sum(&product));
    return 0;
}
