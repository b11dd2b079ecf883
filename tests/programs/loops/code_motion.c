/* What may and may not leave a loop, or live in a register during it. */
#include <setjmp.h>
#include <stdio.h>

#define TEST __attribute__((noinline)) static int

static int counter;
static jmp_buf escape;

TEST guarded_load(const int *p, int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum = sum * 3 + (p ? *p : i);
    return sum;
}

TEST load_after_exit(const int *p, const int *flags, int n)
{
    int sum = 0;
    for (int i = 0; i < n && flags[i]; i++)
        sum += *p;
    return sum;
}

__attribute__((noinline)) static void leave_if_zero(int value)
{
    if (!value)
        longjmp(escape, 1);
}

TEST divide_after_call(int a, int b, int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++) {
        counter++;
        leave_if_zero(b);
        sum += a / b;
    }
    return sum;
}

TEST overlapping_sum(int *total, const int *items, int n)
{
    for (int i = 0; i < n; i++)
        *total += items[i];
    return *total;
}

/* `total` may be in read-only memory if no item is negative. */
TEST conditional_store(int *total, const short *items, int n)
{
    int seen = 0;
    for (int i = 0; i < n; i++) {
        seen += *total;
        if (items[i] < 0)
            *total += items[i];
    }
    return seen;
}

TEST store_with_two_exits(const short *items, int n)
{
    for (int i = 0; i < n; i++) {
        counter += items[i];
        if (counter > 5)
            return i;
        counter *= 2;
    }
    return -1;
}

TEST changed_through_bytes(int *limit, unsigned char *bytes)
{
    int i;
    for (i = 0; i < *limit; i++)
        bytes[0] = 2;
    return i;
}

TEST prefix_sums(int *a, int *b, int n)
{
    for (int i = 1; i < n; i++) {
        a[i] += a[i - 1];
        b[i] = i;
    }
    return a[n - 1];
}

typedef struct Image {
    int width;
    unsigned char *bytes;
} Image;

TEST halve_bytes(Image *image)
{
    int x;
    for (x = 0; x < image->width; x++)
        image->bytes[x] /= 2;
    return x;
}

TEST two_entries(int n, int skip)
{
    int i = 0, sum = 0;
    if (skip)
        goto inside;
    while (i < n) {
        sum += counter;
    inside:
        counter += ++i;
    }
    return sum;
}

int main(void)
{
    static const int constant = 4;
    int items[] = {1, 2, 3, 4}, none[] = {0}, limit = 100;
    short shorts[] = {1, 2, -3, 4};
    printf("%d %d\n", guarded_load(NULL, 4), load_after_exit(NULL, none, 1));
    if (!setjmp(escape))
        divide_after_call(1, 0, 3);
    printf("%d\n", counter);
    printf("%d\n", overlapping_sum(items + 2, items, 4));
    printf("%d\n", conditional_store((int *)&constant, shorts, 2));
    printf("%d\n", conditional_store(items, shorts, 4));
    printf("%d\n", store_with_two_exits(shorts, 4));
    printf("%d %d\n", counter, changed_through_bytes(&limit, (unsigned char *)&limit));
    printf("%d\n", prefix_sums(items, items, 4));
    unsigned char row[40] = {[39] = 9};
    Image plain = {40, row}, own_width = {4, (unsigned char *)&own_width.width};
    printf("%d\n", halve_bytes(&plain) + row[39]);
    printf("%d\n", halve_bytes(&own_width));
    printf("%d\n", two_entries(3, 1));
}
