// flags: -fstack-clash-protection
// A frame that is larger than its stack must hit the guard page, and not reach the memory beyond.
#include <alloca.h>
#include <execinfo.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>

#define KEEP __attribute__((noinline))

enum { PAGE = 4096, STACK = 16 * PAGE, BEYOND = 256 * PAGE };

static char *guard;
static sigjmp_buf recovery;
static volatile long size;

KEEP static void touch(volatile char *lowest)
{
    *lowest = 1;
}

KEEP static void fixed(void)
{
    char buffer[50 * PAGE + 100];
    touch(buffer);
}

KEEP static void fixed_leaf(void)
{
    volatile char buffer[40 * PAGE];
    buffer[size & 1] = 1;
}

KEEP static void variable(void)
{
    char buffer[size];
    touch(buffer);
}

KEEP static void aligned(void)
{
    _Alignas(16384) char buffer[size];
    touch(buffer);
}

KEEP static void in_small_steps(void)
{
    char *lowest = NULL;
    for (long done = 0; done < size; done += 3000) {
        lowest = alloca(3000);
        __asm__ volatile("" : : "r"(lowest));
    }
    touch(lowest);
}

static void recover(int signal, siginfo_t *info, void *context)
{
    char *address = info->si_addr;
    siglongjmp(recovery, address >= guard && address < guard + PAGE ? 1 : 2);
}

static void run_on_small_stack(const char *name, void (*function)(void))
{
    static ucontext_t outer, inner;
    int outcome = sigsetjmp(recovery, 1);
    if (!outcome) {
        getcontext(&inner);
        inner.uc_stack = (stack_t){.ss_sp = guard + PAGE, .ss_size = STACK};
        inner.uc_link = &outer;
        makecontext(&inner, function, 0);
        swapcontext(&outer, &inner);
    }
    printf("%s: %s\n", name, outcome == 1 ? "stopped" : outcome ? "astray" : "returned");
}

// Probing leaves the arguments, the locals and the unwind tables intact.
KEEP static long nested(int depth, long a, long b, long c, long d, long e, long f, long g, long h)
{
    volatile char pages[3 * PAGE + 8];
    pages[0] = pages[3 * PAGE] = depth;
    if (depth)
        return nested(depth - 1, b, c, d, e, f, g, h, a) + pages[0] + pages[3 * PAGE];
    void *addresses[4];
    return 1000 * backtrace(addresses, 4) + 10 * a + h;
}

int main(void)
{
    static char signal_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = recover, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              NULL);
    char *memory = mmap(NULL, BEYOND + PAGE + STACK, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    guard = memory + BEYOND;
    mprotect(guard, PAGE, PROT_NONE);

    run_on_small_stack("fixed", fixed);
    run_on_small_stack("fixed leaf", fixed_leaf);
    static const long sizes[] = {1, 2 * PAGE, 100 * PAGE + 1};
    for (int i = 0; i < 3; i++) {
        size = sizes[i];
        run_on_small_stack("variable", variable);
        run_on_small_stack("aligned", aligned);
        run_on_small_stack("in small steps", in_small_steps);
    }
    printf("%ld\n", nested(size & 7 | 4, 1, 2, 3, 4, 5, 6, 7, 8));
}
