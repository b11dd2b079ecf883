// Sections, aliases, constructors, thread-local data and addresses in data.
#include <stdio.h>

static int order;

__attribute__((constructor(200))) static void second(void)
{
    order = order * 10 + 2;
}

__attribute__((constructor(101))) static void first(void)
{
    order = order * 10 + 1;
}

__attribute__((constructor)) static void third(void)
{
    order = order * 10 + 3;
}

__attribute__((destructor)) static void last(void)
{
    puts("destroyed");
}

__attribute__((section("entries"), used)) static const int entry_one = 11;
__attribute__((section("entries"), used)) static const int entry_two = 31;
extern const int __start_entries[], __stop_entries[];

__attribute__((section(".text.elsewhere"), aligned(64))) int original(int value)
{
    return value + 1;
}

int other_name(int) __attribute__((alias("original")));
extern int absent __attribute__((weak));
int renamed __asm__("another.name") = 5;

static _Thread_local int counters[4] = {1, 2, 3, 4};
_Thread_local long zeroed;

static char sparse[1000] = {[1] = 1, [500] = '"', [501] = '\\', [502] = '\n', [503] = '7'};
static const struct {
    char tag;
    const char *inside;
    int (*function)(int);
} table = {'t', sparse + 500, original};

int main(int count, char **arguments)
{
    (void)arguments;
    int total = 0;
    for (const int *entry = __start_entries; entry < __stop_entries; entry++)
        total += *entry;
    counters[count] += 10;
    zeroed += counters[1] + counters[3];
    printf("%d %d %d %d %d %ld\n", order, total, other_name(1), &absent == NULL, renamed, zeroed);
    printf("%c %s %d %d\n", table.tag, table.inside, table.function(41), sparse[999]);
}
