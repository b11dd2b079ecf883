// Where C's own loop would overflow or never end, the count is still right; and the bounds are
// evaluated once. No other compiler is an oracle for these.
// threads: 1 2 7

static int evaluations;

static int counted(int value)
{
    evaluations++;
    return value;
}

#define TRY(head)                                    \
    do {                                             \
        long count = 0, last = 0;                    \
        parallel for head {                          \
            count++;                                 \
            last ^= (long)i;                         \
        }                                            \
        printf("%s: %ld %ld\n", #head, count, last); \
    } while (0)

int main(void)
{
    TRY((int i = INT_MAX - 2; i <= INT_MAX; i++));
    TRY((int i = INT_MAX - 10; i < INT_MAX; i += 7));
    TRY((long i = LONG_MIN + 1; i >= LONG_MIN; i--));
    TRY((unsigned char i = 0; i <= 255; i++));
    TRY((unsigned i = 4; i >= 0; i--));
    TRY((int i = counted(1); i < counted(10); i += counted(4)));
    printf("%d evaluations\n", evaluations);
}
