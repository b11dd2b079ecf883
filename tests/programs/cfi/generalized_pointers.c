/* With generalized pointers a callback may take another pointer type, but no integer instead. */
// flags: -fsanitize=cfi-icall -fsanitize-cfi-icall-generalize-pointers
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static int first(const char *text)
{
    return *text;
}
static int plain(long number)
{
    return number;
}

static void on_trap(int signal)
{
    puts(signal ? "stopped" : "");
    exit(0);
}

int main(void)
{
    void *volatile functions[] = {first, plain};
    signal(SIGILL, on_trap);
    signal(SIGTRAP, on_trap);
    for (int i = 0; i < 2; i++)
        printf("%d\n", ((int (*)(void *))functions[i])("A"));
    return 1;
}
