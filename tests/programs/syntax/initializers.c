/* Brace elision, designators, ranges and overriding, in static and automatic objects. */
#include <stdio.h>

struct Inner {
    char name[4];
    short pair[2];
};
union Choice {
    int number;
    unsigned char bytes[4];
    struct {
        char low, high;
    };
};
struct Outer {
    int first;
    struct Inner inner[2];
    union Choice choice;
    int last;
};
struct Bits {
    unsigned a : 3, : 5, b : 8, c : 16;
};
struct Tail {
    int count;
    short rest[];
};

static void dump(const void *object, unsigned long size)
{
    for (unsigned long i = 0; i < size; i++)
        printf("%x", ((const unsigned char *)object)[i]);
    printf("\n");
}

#define BOTH(T, suffix, ...)                \
    do {                                    \
        static T kept suffix = __VA_ARGS__; \
        T fresh suffix = __VA_ARGS__;       \
        dump(&kept, sizeof kept);           \
        dump(&fresh, sizeof fresh);         \
    } while (0)

static const struct Inner model = {"ab", {1, 2}};
static struct Outer copied = {.inner = {model, (struct Inner){"c", {3}}},
                              .choice = (union Choice)5};
static struct Tail tail = {3, {4, 5, 6}};
static int *middle = &(int[]){7, 8, 9}[1];
static short *member = &copied.inner[1].pair[1] - 1;

int main(void)
{
    BOTH(struct Outer, , {1, "ab", 2, 3, 'c', 'd', 0, 0, 4, 5, 6, 7});
    BOTH(struct Outer, , {.inner[0].pair[1] = 1, {"x"}, 2, .first = 3, {{"y"}}});
    BOTH(struct Outer, ,
         {.inner[1] = {"abc", {1, 2}}, .inner[1] = {.pair[1] = 3}, .inner[1].name[2] = 4});
    BOTH(struct Outer, , {.choice.number = 0x01020304, .choice.high = 9, 8});
    BOTH(struct Inner, [], { [0 ... 2] = {"r", {1, 1}}, [1] = {.pair = {2}}, [2].name = "st" });
    BOTH(char, [][3], { [1 ... 2][1 ... 2] = 7, [0] = "a", [2][1] = 1 });
    BOTH(struct Bits, , {1, 2, 3, .a = 6});
    BOTH(char, [3], { "abc" });
    BOTH(unsigned short, [],
         u"a"
         "\u20ac");
    BOTH(int, , {{4}});

    int calls = 0;
    int once[4] = {[0 ... 3] = ++calls};
    struct Outer holder = {1, model, {.pair[0] = once[3] + calls}};
    dump(&holder, sizeof holder);
    dump(&copied, sizeof copied);
    printf("%d %d %d\n", tail.rest[2], middle[1], *member);
}
