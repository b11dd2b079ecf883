/* Addresses as operands of inline assembly, and a vector with few registers to choose from. */
#include <stdio.h>

typedef int Words __attribute__((vector_size(16)));

typedef struct Pair {
    long first, second;
} Pair;

#ifdef __x86_64__
#define MOVE "movq %1,%0"
#define ADDRESS_OF "leaq %c1(%%rip),%0"
#define SYMBOL "ri"
#define DOUBLE(words) __asm__("paddd %0,%0" : "+x"(words))
#else
#define MOVE "mov %0, %1"
#define ADDRESS_OF "adrp %0, %c1\n\tadd %0, %0, :lo12:%c1"
#define SYMBOL "S"
#define DOUBLE(words)                                                                             \
    __asm__("add %0.4s, %0.4s, %0.4s"                                                             \
            : "+w"(words)::"v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v16", "v17", "v18",   \
              "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", \
              "v31")
#endif

static int numbers[4];

int main(void)
{
    int (*moved)(const char *), *named;
    long offset;
    __asm__(MOVE : "=r"(moved) : "ri"(puts));
    __asm__(ADDRESS_OF : "=r"(named) : SYMBOL(numbers + 2));
    __asm__(MOVE : "=r"(offset) : "i"(&((Pair *)0)->second));
    printf("%d %td %ld\n", moved == puts, named - numbers, offset);

    Words words = {1, 2, 3, 4};
    DOUBLE(words);
    printf("%d %d\n", words[0], words[3]);
}
