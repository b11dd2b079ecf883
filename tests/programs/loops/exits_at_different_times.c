// flags: -fvect-cost-model=unlimited
/* The lanes of an outer loop leave an inner one by different exits, whose tests are the same for
 * all of them. */
#include <stdio.h>

enum { ROWS = 8, COLUMNS = 64 };

int is_set[ROWS][COLUMNS], kinds[ROWS], ways[COLUMNS], sums[COLUMNS], marks[COLUMNS];

__attribute__((noinline)) static void find_ways(void)
{
    for (int column = 0; column < COLUMNS; column++) {
        int way;
        for (int row = 0;; row++) {
            if (is_set[row][column]) {
                sums[column] += row;
                if (kinds[row] == 1) {
                    marks[column] = 5;
                    way = 1;
                    break;
                }
                if (kinds[row] == 2) {
                    sums[column] = 9;
                    way = 2;
                    break;
                }
            }
        }
        ways[column] = way;
    }
}

int main(void)
{
    for (int row = 0; row < ROWS; row++) {
        kinds[row] = row % 3;
        for (int column = 0; column < COLUMNS; column++)
            is_set[row][column] = row == ROWS - 1 || column >> row & 1;
    }
    find_ways();
    for (int column = 0; column < COLUMNS; column++)
        printf("%d", ways[column]);
    printf("\n");
}
