/* Sizes and alignments that are the same on both targets. */
#include <stddef.h>
#include <stdio.h>

#define SHOW(T, member) printf(#T ": %zu %zu %zu\n", sizeof(T), _Alignof(T), offsetof(T, member))

typedef int WideInt __attribute__((aligned(8)));
typedef long LooseLong __attribute__((aligned(2)));

struct Straddling {
    char c;
    int a : 20, b : 20;
    char end;
};
struct __attribute__((packed)) Packed {
    char c;
    int a : 20, b : 20;
    long end;
};
struct PackedMember {
    char c;
    int end __attribute__((packed, aligned(2)));
};
struct Aligned {
    char c;
    _Alignas(32) char end;
} __attribute__((aligned(64)));
struct Typedefs {
    char c;
    LooseLong loose;
    WideInt end;
};
struct WholeByte {
    char c;
    WideInt byte : 8;
    char end;
};
struct Atomic {
    char c;
    _Atomic struct {
        char bytes[4];
    } end;
};
struct Empty {
    struct {
    } nothing;
    int none[0];
    char end;
};
struct Flexible {
    char c;
    long end[];
};
struct Anonymous {
    char c;
    union {
        short s;
        struct {
            char pad;
            int end;
        };
    };
};
enum __attribute__((packed)) Tiny { TINY = 200 };
enum Large { LARGE = 1L << 32 };
struct Enums {
    enum Tiny tiny;
    enum Large end;
};
typedef unsigned Half __attribute__((mode(HI)));
struct Modes {
    Half half;
    float __attribute__((vector_size(8))) end;
};

#pragma pack(push, outer, 2)
struct Two {
    char c;
    long end;
};
#pragma pack(push, 1)
struct One {
    char c;
    int bits : 31;
    struct Two end __attribute__((aligned(8)));
};
#pragma pack(pop, outer)
struct Restored {
    char c;
    long end;
};

int main(void)
{
    SHOW(struct Straddling, end);
    SHOW(struct Packed, end);
    SHOW(struct PackedMember, end);
    SHOW(struct Aligned, end);
    SHOW(struct Typedefs, end);
    SHOW(struct WholeByte, end);
    SHOW(struct Atomic, end);
    SHOW(struct Empty, end);
    SHOW(struct Flexible, end[2]);
    SHOW(struct Anonymous, end);
    SHOW(struct Enums, end);
    SHOW(struct Modes, end);
    SHOW(struct Two, end);
    SHOW(struct One, end);
    SHOW(struct Restored, end);
}
