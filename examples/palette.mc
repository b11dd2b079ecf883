// Finds the eight colours that best stand for a sunset, by k-means clustering. The sums for each
// cluster are members of an array of structs, and are found to be reductions.
// usage: palette [SIDE]
// bench: 1100

enum { COLOURS = 8, ROUNDS = 24 };

typedef struct {
    float red, green, blue;
} Colour;

static Colour sunset(float x, float y)
{
    float from_sun = (x - 0.6f) * (x - 0.6f) + (y - 0.55f) * (y - 0.55f);
    if (y > 0.65f)
        return (Colour){20 + 90 / (1 + 60 * from_sun), 40 + 30 * x, 140 - 80 * y};
    if (from_sun < 0.008f)
        return (Colour){255, 240, 170};
    return (Colour){70 + 280 * y, 40 + 150 / (1 + 12 * from_sun), 140 - 130 * y};
}

static float distance(Colour a, Colour b)
{
    return (a.red - b.red) * (a.red - b.red) + (a.green - b.green) * (a.green - b.green) + (a.blue - b.blue) * (a.blue - b.blue);
}

static int nearest(const Colour *palette, Colour colour)
{
    int best = 0;
    float least = distance(palette[0], colour);
    for (int i = 1; i < COLOURS; i++) {
        float candidate = distance(palette[i], colour);
        if (candidate < least) {
            least = candidate;
            best = i;
        }
    }
    return best;
}

int main(int argc, char **argv)
{
    int side = argc > 1 ? atoi(argv[1]) : 100, count = side * side;
    Colour *pixels = malloc(count * sizeof *pixels), palette[COLOURS];
    parallel for (int i = 0; i < count; i++)
        pixels[i] = sunset((float)(i % side) / side, (float)(i / side) / side);
    for (int i = 0; i < COLOURS; i++)
        palette[i] = sunset(0.6f, (i + 0.5f) / COLOURS);

    struct {
        long red, green, blue, size;
    } clusters[COLOURS];
    for (int round = 0; round < ROUNDS; round++) {
        memset(clusters, 0, sizeof clusters);
        parallel for (int i = 0; i < count; i++) {
            int cluster = nearest(palette, pixels[i]);
            clusters[cluster].red += (int)pixels[i].red;
            clusters[cluster].green += (int)pixels[i].green;
            clusters[cluster].blue += (int)pixels[i].blue;
            clusters[cluster].size++;
        }
        for (int i = 0; i < COLOURS; i++) {
            float size = clusters[i].size;
            if (size > 0)
                palette[i] = (Colour){clusters[i].red / size, clusters[i].green / size, clusters[i].blue / size};
        }
    }
    for (int i = 0; i < COLOURS; i++)
        printf("#%02x%02x%02x %5.1f%%\n", (int)palette[i].red, (int)palette[i].green, (int)palette[i].blue, 100.0 * clusters[i].size / count);
    free(pixels);
}
