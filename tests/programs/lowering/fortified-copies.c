// With optimization, _FORTIFY_SOURCE stops a copy that is too long for its variable.
// flags: -w -D_FORTIFY_SOURCE=2
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static sigjmp_buf escape;
static char global[8];
static const char *volatile text = "0123456789abcdef";

static void on_abort(int number)
{
    siglongjmp(escape, number);
}

static void copy(int how, size_t size)
{
    char local[8] = "";
    if (how == 0)
        memcpy(local + 2, text, size);
    else if (how == 1)
        memset(global + 2, 'x', size);
    else
        strcpy(local + 2, text + 17 - size);
    printf("%.6s%.6s ", local + 2, how == 1 ? global + 2 : "");
}

static int is_stopped(int how, size_t size)
{
    if (sigsetjmp(escape, 1))
        return 1;
    copy(how, size);
    return 0;
}

int main(void)
{
    signal(SIGABRT, on_abort);
    for (volatile int how = 0; how < 3; how++) {
        printf("%d", is_stopped(how, 6));
#ifdef __OPTIMIZE__
        if (!is_stopped(how, 7))
            printf(" overflowed");
#endif
        putchar('\n');
    }
}
