/* Turns interleaved RGB into gray, and measures the result. */
static void to_gray(int count, const uint8_t *rgb, uint8_t *gray)
{
    parallel for (int at = 0; at < count; at++)
        gray[at] = (77 * rgb[3 * at] + 150 * rgb[3 * at + 1] + 29 * rgb[3 * at + 2]) >> 8;
}

static int count_brighter(int count, const uint8_t *gray, int threshold)
{
    int brighter = 0;
    parallel for (int at = 0; at < count; at++) // omp: reduction(+:brighter)
        if (gray[at] > threshold)
            brighter++;
    return brighter;
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 200000;
    uint8_t *rgb = malloc(3 * count), *gray = malloc(count);
    for (int at = 0; at < 3 * count; at++)
        rgb[at] = at * 2654435761u >> 24;
    long total = 0;
    for (int round = 0; round < 2500; round++) {
        rgb[round] ^= round;
        to_gray(count, rgb, gray);
        total += count_brighter(count, gray, round % 256);
    }
    printf("%ld\n", total);
}
