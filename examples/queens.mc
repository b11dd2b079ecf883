// Counts the ways to place N queens so that none attacks another. Each iteration fixes the first
// two rows and searches the rest, which takes anything from no time to very long.
// usage: queens [N]
// bench: 14

// Each mask has a bit for each square of the next row that is under attack in one direction.
static long count_placements(uint32_t all, uint32_t columns, uint32_t leftward, uint32_t rightward)
{
    if (columns == all)
        return 1;
    long count = 0;
    for (uint32_t safe = all & ~(columns | leftward | rightward); safe; safe &= safe - 1) {
        uint32_t queen = safe & -safe;
        count += count_placements(all, columns | queen, (leftward | queen) << 1, (rightward | queen) >> 1);
    }
    return count;
}

int main(int argc, char **argv)
{
    int largest = argc > 1 ? atoi(argv[1]) : 10;
    for (int n = 4; n <= largest && n < 30; n++) {
        long count = 0;
        parallel for (int pair = 0; pair < n * n; pair++) {
            if (abs(pair / n - pair % n) < 2)
                continue;
            uint32_t first = 1u << pair / n, second = 1u << pair % n;
            count += count_placements((1u << n) - 1, first | second, first << 2 | second << 1, first >> 2 | second >> 1);
        }
        printf("%2d queens: %ld\n", n, count);
    }
}
