// Heat spreads through a plate from a hot edge and a hot spot. Each step reads one grid and writes
// the other; try updating in place, and -Wrace shows the iterations that would collide.
// usage: heat [SIDE]
// bench: 640

static void step(int side, const double *old, double *new)
{
    parallel for (int y = 1; y < side - 1; y++)
        for (int x = 1; x < side - 1; x++)
            new[y * side + x] = 0.25 * (old[(y - 1) * side + x] + old[(y + 1) * side + x] + old[y * side + x - 1] + old[y * side + x + 1]);
}

static void apply_sources(int side, double *plate)
{
    for (int y = side / 4; y < side * 3 / 4; y++)
        plate[y * side] = 100;
    for (int y = side * 9 / 16; y < side * 11 / 16; y++)
        for (int x = side * 10 / 16; x < side * 11 / 16; x++)
            plate[y * side + x] = 100;
}

int main(int argc, char **argv)
{
    int side = argc > 1 ? atoi(argv[1]) : 96, steps = 4 * side;
    double *plate = calloc(side * side, sizeof *plate), *other = calloc(side * side, sizeof *other);
    for (int i = 0; i < steps; i++) {
        apply_sources(side, plate);
        step(side, plate, other);
        double *swapped = plate;
        plate = other;
        other = swapped;
    }
    apply_sources(side, plate);

    double total = 0, fastest_change = 0;
    parallel for (int i = 0; i < side * side; i++) {
        total += plate[i];
        fastest_change = fmax(fastest_change, fabs(plate[i] - other[i]));
    }
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < 48; column++)
            putchar(".:-=+*#%&@"[(int)(0.99 * sqrt(plate[row * side / 20 * side + column * side / 48]))]);
        putchar('\n');
    }
    printf("After %d steps the mean is %.4f degrees, and no point gains more than %.4f a step.\n", steps, total / (side * side), fastest_change);
    free(plate);
    free(other);
}
