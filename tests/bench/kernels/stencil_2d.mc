/* Heat spreading over a plate: five points. */
static void step(int width, int height, const double *old, double *new)
{
    parallel for (int y = 1; y < height - 1; y++)
        for (int x = 1; x < width - 1; x++) {
            int at = y * width + x;
            double around = old[at - 1] + old[at + 1] + old[at - width] + old[at + width];
            new[at] = old[at] + 0.2 * (around - 4 * old[at]);
        }
}

int main(int argc, char **argv)
{
    int width = argc > 1 ? atoi(argv[1]) : 300, height = width * 2 / 3;
    double *old = malloc(sizeof *old * width * height), *new = malloc(sizeof *new * width * height);
    for (int at = 0; at < width * height; at++)
        old[at] = new[at] = at < width ? 100 : 1;
    for (int round = 0; round < 8000; round++) {
        step(width, height, old, new);
        double *other = old;
        old = new;
        new = other;
    }
    printf("%.5f\n", old[height / 4 * width + width / 2]);
}
