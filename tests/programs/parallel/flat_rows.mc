// Pointer arithmetic may run through all the rows of an array that is a reduction.
// threads: 1 2 7

enum { SIDE = 64, COUNT = SIDE * SIDE };

static int plane[SIDE][SIDE], cube[3][SIDE][SIDE];
int width = SIDE, layer = 1;

static long weigh(int rows[SIDE][SIDE])
{
    long sum = 0;
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            sum += (i + 1) * rows[i][j];
    return sum;
}

int main(void)
{
    parallel for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            *(&plane[0][0] + i * width + j) += 1;
    printf("%ld\n", weigh(plane));

    parallel for (int i = 0; i < 100 * COUNT; i++) {
        *(*plane + i % SIDE * SIDE + i % 3) += 1;
        (&cube[layer][0][0])[i % COUNT]++;
    }
    printf("%ld %ld %ld\n", weigh(plane), weigh(cube[0]), weigh(cube[1]));
}
