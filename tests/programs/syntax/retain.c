// The linker keeps what is marked `retain`, though nothing refers to it.
// flags: -ffunction-sections -fdata-sections -Wl,--gc-sections -Wl,-z,start-stop-gc
#include <stdio.h>

__attribute__((used, retain, section("kept"))) static int kept_entry = 4;

__attribute__((used, retain)) static void unreached(void)
{
    __attribute__((used, section("inner"))) static int inner_entry = 6;
    __attribute__((used, retain, section("local"))) static int local_entry = 7;
    printf("%p\n", (void *)&inner_entry);
}

// An inline definition makes no symbol to keep.
__attribute__((retain)) inline void elsewhere(void)
{
}

extern int __start_kept[] __attribute__((weak));
extern int __start_inner[] __attribute__((weak)), __start_local[] __attribute__((weak));

static int first_of(const int *table)
{
    return table ? *table : -1;
}

int main(void)
{
    printf("%d %d %d\n", first_of(__start_kept), first_of(__start_inner), first_of(__start_local));
}
