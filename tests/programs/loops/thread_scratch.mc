// flags: -fvect-cost-model=unlimited
// threads: 1 3
/* Iterations that use their thread's memory for scratch cannot share a vector. */
enum { COUNT = 256, SLOTS = 8 };

static _Thread_local int scratch[SLOTS];
static int out[COUNT];
static volatile int used = SLOTS;

int main(void)
{
    int slots = used;
    parallel for (int i = 0; i < COUNT; i++) {
        for (int k = 0; k < slots; k++)
            scratch[(k + i) % SLOTS] = i * k;
        int sum = 0;
        for (int k = 0; k < slots; k++)
            sum = sum * 3 + scratch[k];
        out[i] = sum;
    }
    unsigned total = 0;
    for (int i = 0; i < COUNT; i++)
        total = total * 7 + out[i];
    printf("%u\n", total);
    return 0;
}
