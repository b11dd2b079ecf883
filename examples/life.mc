// Conway's Game of Life, from a random soup, on a board whose edges wrap around.
// usage: life [SIDE]
// bench: 1500

enum { GENERATIONS = 120 };

// Returns the new population.
static long advance(int side, unsigned char old[side][side], unsigned char new[side][side])
{
    long population = 0;
    parallel for (int y = 0; y < side; y++) {
        const unsigned char *above = old[(y + side - 1) % side], *row = old[y], *below = old[(y + 1) % side];
        for (int x = 0; x < side; x++) {
            int left = x ? x - 1 : side - 1, right = x < side - 1 ? x + 1 : 0;
            int neighbours = above[left] + above[x] + above[right] + row[left] + row[right] + below[left] + below[x] + below[right];
            new[y][x] = (neighbours | row[x]) == 3;
            population += new[y][x];
        }
    }
    return population;
}

int main(int argc, char **argv)
{
    int side = argc > 1 ? atoi(argv[1]) : 128;
    unsigned char(*boards)[side][side] = calloc(2, sizeof *boards);
    uint32_t state = 2024;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            state = state * 1664525 + 1013904223;
            boards[0][y][x] = state >> 29 < 3;
        }
    }
    for (int generation = 1; generation <= GENERATIONS; generation++) {
        long population = advance(side, boards[(generation - 1) % 2], boards[generation % 2]);
        if (generation % 30 == 0)
            printf("generation %3d: %ld alive\n", generation, population);
    }
    for (int y = 0; y < 20 && y < side; y++) {
        for (int x = 0; x < 64 && x < side; x++)
            putchar(boards[GENERATIONS % 2][y][x] ? 'O' : '.');
        putchar('\n');
    }
    free(boards);
}
