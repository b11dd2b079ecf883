/* Escape times of the Mandelbrot set. */
static int escape_time(double cx, double cy, int limit)
{
    double x = 0, y = 0;
    int time = 0;
    while (time < limit && x * x + y * y <= 4) {
        double next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
        time++;
    }
    return time;
}

int main(int argc, char **argv)
{
    int width = argc > 1 ? atoi(argv[1]) : 900, height = width * 2 / 3, limit = width * 2 / 3;
    int *times = malloc(sizeof *times * width * height);
    parallel for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            times[row * width + column] =
                escape_time(-2 + 3.0 * column / width, -1 + 2.0 * row / height, limit);
    double sum = 0;
    for (int at = 0; at < width * height; at++)
        sum += times[at];
    printf("%.0f\n", sum / (width * height));
}
