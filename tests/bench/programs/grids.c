/* Walks over two-dimensional arrays: cheapest paths, aligning two texts, and column sums. */
// shows: split-gep lsr
#include "random.h"

#include <stdio.h>

enum { SIDE = 250 };

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* Visits cells in a random order, so each visit computes its neighbours' addresses afresh. */
static long relax(int cost[SIDE][SIDE], int distance[SIDE][SIDE], const int *rows,
                  const int *columns, int count)
{
    long changes = 0;
    for (int i = 0; i < count; i++) {
        int row = rows[i], column = columns[i];
        int straight = least(least(distance[row - 1][column], distance[row + 1][column]),
                             least(distance[row][column - 1], distance[row][column + 1]));
        int diagonal = least(least(distance[row - 1][column - 1], distance[row - 1][column + 1]),
                             least(distance[row + 1][column - 1], distance[row + 1][column + 1]));
        int best = least(straight, diagonal + 1) + cost[row][column];
        changes += best != distance[row][column];
        distance[row][column] = best;
    }
    return changes;
}

static int edit_distance(const char *a, const char *b, int table[SIDE][SIDE])
{
    for (int i = 0; i < SIDE; i++)
        table[i][0] = table[0][i] = i;
    for (int j = 1; j < SIDE; j++)
        for (int i = 1; i < SIDE; i++)
            table[i][j] = least(least(table[i - 1][j], table[i][j - 1]) + 1,
                                table[i - 1][j - 1] + (a[i] != b[j]));
    return table[SIDE - 1][SIDE - 1];
}

static unsigned column_hashes(const int *cells, int width, int height)
{
    unsigned total = 0;
    for (int x = 0; x < width; x++) {
        unsigned hash = 0;
        for (int y = 0; y < height; y++)
            hash = (hash << 1) ^ cells[y * width + x];
        total += hash;
    }
    return total;
}

int main(void)
{
    static int cost[SIDE][SIDE], distance[SIDE][SIDE], table[SIDE][SIDE];
    static int rows[SIDE * SIDE], columns[SIDE * SIDE];
    static char text[4096];
    uint64_t seed = 4;
    fill_with_text(text, sizeof text, seed);
    for (int i = 0; i < SIDE * SIDE; i++) {
        cost[i / SIDE][i % SIDE] = (int)(1 + next_random(&seed) % 9);
        rows[i] = (int)(1 + next_random(&seed) % (SIDE - 2));
        columns[i] = (int)(1 + next_random(&seed) % (SIDE - 2));
    }
    long total = 0;
    for (int round = 0; round < 600; round++) {
        total += relax(cost, distance, rows, columns, SIDE * SIDE);
        total += edit_distance(text + round, text + 2000, table);
        for (int width = 200; width < 204; width++)
            total += column_hashes(&distance[0][0], width, SIDE) % 1000;
    }
    printf("%ld\n", total);
    return 0;
}
