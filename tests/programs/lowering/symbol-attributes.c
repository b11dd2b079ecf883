// Aliases, weak symbols, sections, constructors, thread-locals and the kinds of inline linkage.
// flags: -pthread inputs/symbol-attributes-other.c
#include <pthread.h>
#include <stdio.h>

int original(void)
{
    return 1;
}
int counter = 5;
int other_name(void) __attribute__((alias("original")));
extern int same_counter __attribute__((alias("counter")));
extern int absent(void) __attribute__((weak));
static int maybe(void) __attribute__((weakref("also_absent")));
__attribute__((weak)) int replaced(void)
{
    return 2;
}
int labelled(void) __asm__("defined_elsewhere");
inline int inline_only(void)
{
    return 7;
}
static inline int never_called(void)
{
    return absent() + labelled();
}

__attribute__((section("numbers"), used)) static const int first = 10, second = 20;
extern const int __start_numbers[], __stop_numbers[];

__attribute__((constructor(102))) static void later(void)
{
    printf("102\n");
}
__attribute__((constructor(101))) static void sooner(void)
{
    printf("101\n");
}
__attribute__((destructor)) static void last(void)
{
    printf("end\n");
}

static _Thread_local int own = 3;

static void *change(void *result)
{
    static _Thread_local int zero;
    *(int *)result = own++ + zero++;
    return NULL;
}

int main(void)
{
    same_counter++;
    __asm__ volatile("" ::: "memory");
    int (*volatile pointer)(void) = inline_only;
    printf("%d %d %d %d %d %d\n", other_name(), counter, !absent, !maybe, replaced(), labelled());
    int sum = 0, seen;
    for (const int *number = __start_numbers; number != __stop_numbers; number++)
        sum += *number;
    own = 100;
    pthread_t thread;
    pthread_create(&thread, NULL, change, &seen);
    pthread_join(thread, NULL);
    printf("%d %d %d %d\n", pointer(), sum, seen, own);
}
