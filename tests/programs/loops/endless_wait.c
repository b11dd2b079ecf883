/* What follows a wait for another thread must not trap before the wait is over. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

_Atomic int is_ready;

__attribute__((noinline)) static int share_out(int rounds, int amount, int takers)
{
    int sum = 0;
    for (int round = 0; round < rounds; round++) {
        while (!is_ready)
            continue;
        sum += amount / takers;
    }
    return sum;
}

static void give_up(int number)
{
    _exit(number != SIGALRM);
}

int main(void)
{
    volatile int rounds = 5, amount = 1, takers = 0;
    puts("waiting");
    fflush(stdout);
    signal(SIGALRM, give_up);
    ualarm(20000, 0);
    return 1 + share_out(rounds, amount, takers);
}
