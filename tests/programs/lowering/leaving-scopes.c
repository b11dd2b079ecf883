// Every way out of a scope runs its cleanups and frees its arrays; a way in keeps its variables.
#include <stdio.h>
#include <string.h>

#define GUARD(name) __attribute__((cleanup(release))) char name = *#name

static void release(char *name)
{
    putchar(*name);
}

static int leave(int how)
{
    GUARD(a);
    for (GUARD(b); how < 9; how += 9) {
        GUARD(c);
        switch (how) {
        case 0: {
            GUARD(d);
            break;
        }
        case 1: {
            GUARD(e);
            continue;
        }
        case 2: {
            GUARD(f);
            goto out;
        }
        case 3:
            return ({
                GUARD(g);
                g = 'G';
                a;
            });
        }
        putchar('.');
    }
out:
    return a++;
}

static long reuse_stack(int rounds)
{
    long total = 0;
again:;
    char array[100000 + rounds % 2];
    memset(array, 1, 8);
    total += array[rounds % 8];
    if (--rounds)
        goto again;
    return total;
}

__attribute__((noinline)) static void fill(int *array, int value)
{
    for (int i = 0; i < 8; i++)
        array[i] = value;
}

static int enter_sideways(int where)
{
    int outer[8];
    fill(outer, 1);
    switch (where) {
        int bypassed[8];
    case 0:
        fill(bypassed, 20);
        {
            int inner[8];
            fill(inner, 300);
            return outer[1] + bypassed[2] + inner[3];
        }
    }
    return 0;
}

static int interpret(const unsigned char *code, int size)
{
    static const int offsets[] = {0, &&add - &&twice, &&stop - &&twice};
    int stack[size], top = stack[0] = 1;
    goto *(&&twice + offsets[*code++]);
twice:
    top *= 2;
    goto *(&&twice + offsets[*code++]);
add:
    top += stack[0];
    goto *(&&twice + offsets[*code++]);
stop:
    return top;
}

int main(void)
{
    for (int how = 0; how < 4; how++)
        printf(" %c\n", leave(how));
    printf("%ld %d %d\n", reuse_stack(1000), enter_sideways(0),
           interpret((unsigned char[]){0, 1, 0, 0, 1, 2}, 3));
}
