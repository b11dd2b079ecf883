// Integrates 4 / (1 + x²) from 0 to 1. `sum` is only ever added to, so it is a reduction, and its
// bits are the same on any number of threads.
// usage: pi [STEPS]
// bench: 250000000

int main(int argc, char **argv)
{
    long steps = argc > 1 ? atol(argv[1]) : 2000000;
    double sum = 0;
    parallel for (long i = 0; i < steps; i++) {
        double x = (i + 0.5) / steps;
        sum += 4 / (1 + x * x);
    }
    printf("%.9f\n", sum / steps);
}
