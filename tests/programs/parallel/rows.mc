// Rows of arrays: a pointer to them as the loop's variable, and reductions in some of them.
// threads: 1 2 7

enum { N = 200000 };

static int walk_rows(int height, int width)
{
    int grid[height][width], total = 0;
    parallel for (int (*row)[width] = grid; row < grid + height; row++) {
        for (int j = 0; j < width; j++)
            (*row)[j] = j + (row - grid);
        total += sizeof *row;
    }
    return grid[height - 1][width - 1] + total;
}

int main(void)
{
    printf("%d\n", walk_rows(600, 5));

    /* One element of the row is updated before the others are. */
    int rows[2][3] = {0};
    parallel for (int i = 0; i < N; i++) {
        rows[0][1]++;
        rows[0][i % 3]++;
        rows[0][2] += 2;
        rows[1][0] |= i;
    }
    printf("%d %d %d %d\n", rows[0][0], rows[0][1], rows[0][2], rows[1][0]);
}
