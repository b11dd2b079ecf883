/* Copies, fills and by-value structs of awkward sizes touch their own bytes and no others. */
// clang-format off
#include "inputs/digest.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SIZES(X) X(1) X(2) X(3) X(5) X(6) X(7) X(9) X(11) X(12) X(13) X(15) X(16) X(17) X(23) X(31) X(33) X(63) X(65) X(100) X(191) X(193) X(300)

#define DEFINE(n) \
    typedef struct { unsigned char bytes[n]; } Bytes##n; \
    OPAQUE static Bytes##n changed##n(Bytes##n value) { value.bytes[n - 1]++; return value; } \
    OPAQUE static void test##n(unsigned char *end, int byte) { \
        unsigned char *start = end - n; \
        memset(start, byte, n); \
        memset(start - 400, 0x5a, n); \
        memcpy(start - 801, start - 420, n); \
        *(Bytes##n *)start = changed##n(*(Bytes##n *)start); \
        absorb_bytes(end - 1200, 1200); \
    }
SIZES(DEFINE)

int main(void)
{
    long page = sysconf(_SC_PAGESIZE);
    unsigned char *memory = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory + page, page, PROT_NONE) != 0)
        return 1;
    for (int i = 1; i <= 1200; i++)
        memory[page - i] = i * 7;
#define RUN(n) test##n(memory + page, 0x180 + n); report(#n);
    SIZES(RUN)
}
