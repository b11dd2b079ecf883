/* Pi by the midpoint rule. */
int main(int argc, char **argv)
{
    long n = argc > 1 ? atol(argv[1]) : 150000000;
    double sum = 0, width = 1.0 / n;
    parallel for (long i = 0; i < n; i++) { // omp: reduction(+:sum)
        double x = (i + 0.5) * width;
        sum += 4 / (1 + x * x);
    }
    printf("%.8f\n", sum * width);
}
