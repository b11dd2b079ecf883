// Draws the Mandelbrot set: in colour into mandelbrot.ppm, and in characters on the terminal.
// Some rows take a hundred times longer than others, and the runtime evens that out.
// usage: mandelbrot [WIDTH]
// bench: 1700

enum { LIMIT = 400 };

// How many steps it takes z -> z² + c to leave the circle of radius 2, up to LIMIT.
static int escape_time(double c_real, double c_imaginary)
{
    double real = 0, imaginary = 0;
    int steps = 0;
    while (steps < LIMIT && real * real + imaginary * imaginary <= 4) {
        double next_real = real * real - imaginary * imaginary + c_real;
        imaginary = 2 * real * imaginary + c_imaginary;
        real = next_real;
        steps++;
    }
    return steps;
}

static void write_picture(const char *path, const int *times, int width, int height)
{
    unsigned char palette[LIMIT + 1][3];
    for (int time = 0; time <= LIMIT; time++) {
        double t = sqrt((double)time / LIMIT), u = 1 - t;
        palette[time][0] = 255 * 9 * u * t * t * t;
        palette[time][1] = 255 * 15 * u * u * t * t;
        palette[time][2] = 255 * 8.5 * u * u * u * t;
    }
    unsigned char(*pixels)[3] = malloc(sizeof *pixels * width * height);
    parallel for (int i = 0; i < width * height; i++)
        memcpy(pixels[i], palette[times[i]], sizeof *pixels);

    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    fprintf(file, "P6\n%d %d\n255\n", width, height);
    fwrite(pixels, sizeof *pixels, width * height, file);
    fclose(file);
    free(pixels);
}

static void print_picture(const int *times, int width, int height)
{
    enum { COLUMNS = 72, ROWS = 27 };
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            int time = times[(2 * row + 1) * height / (2 * ROWS) * width + column * width / COLUMNS];
            putchar(time == LIMIT ? '@' : "..,,:;-=+*#%"[time < 22 ? time / 2 : 11]);
        }
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    int width = argc > 1 ? atoi(argv[1]) : 480, height = width * 3 / 4;
    if (width < 4 || width > 20000) {
        fprintf(stderr, "usage: mandelbrot [WIDTH from 4 to 20000]\n");
        return 1;
    }
    int *times = malloc(sizeof *times * width * height);
    double scale = 3.2 / width;
    parallel for (int y = 0; y < height; y++) {
        parallel for (int x = 0; x < width; x++)
            times[y * width + x] = escape_time(x * scale - 2.25, (y + 0.5) * scale - 1.2);
    }

    long inside = 0;
    parallel for (int i = 0; i < width * height; i++)
        inside += times[i] == LIMIT;

    print_picture(times, width, height);
    write_picture("mandelbrot.ppm", times, width, height);
    printf("The set's area is about %.4f. Wrote mandelbrot.ppm, %d by %d.\n", inside * scale * scale, width, height);
    free(times);
}
