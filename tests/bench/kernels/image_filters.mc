/* A box blur, an edge detector and a blend, on 8-bit images. */
static uint8_t clamp(int value)
{
    return value < 0 ? 0 : value > 255 ? 255 : value;
}

static void blur(int width, int height, const uint8_t *in, uint8_t *out)
{
    parallel for (int y = 1; y < height - 1; y++)
        for (int x = 1; x < width - 1; x++) {
            int sum = 0;
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++)
                    sum += in[(y + dy) * width + x + dx];
            out[y * width + x] = sum / 9;
        }
}

static void edges(int width, int height, const uint8_t *in, uint8_t *out)
{
    parallel for (int y = 1; y < height - 1; y++) {
        const uint8_t *above = in + (y - 1) * width, *row = above + width, *below = row + width;
        for (int x = 1; x < width - 1; x++) {
            int across = above[x + 1] + 2 * row[x + 1] + below[x + 1] - above[x - 1] -
                         2 * row[x - 1] - below[x - 1];
            int down = below[x - 1] + 2 * below[x] + below[x + 1] - above[x - 1] - 2 * above[x] -
                       above[x + 1];
            out[y * width + x] = clamp(abs(across) + abs(down));
        }
    }
}

static void blend(int count, uint8_t *image, const uint8_t *other, uint8_t alpha)
{
    parallel for (int at = 0; at < count; at++)
        image[at] = (image[at] * alpha + other[at] * (255 - alpha)) >> 8;
}

int main(int argc, char **argv)
{
    int width = argc > 1 ? atoi(argv[1]) : 640, height = width * 3 / 4, count = width * height;
    uint8_t *image = malloc(count), *soft = calloc(count, 1), *lines = calloc(count, 1);
    for (int at = 0; at < count; at++)
        image[at] = at % width * (at / width) / 64;
    for (int round = 0; round < 1000; round++) {
        blur(width, height, image, soft);
        edges(width, height, soft, lines);
        blend(count, image, lines, 100 + round % 128);
    }
    unsigned hash = 0;
    for (int at = 0; at < count; at++)
        hash = hash * 31 + image[at];
    printf("%08x\n", hash);
}
