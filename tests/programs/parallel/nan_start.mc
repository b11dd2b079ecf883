// A minimum or maximum that starts as NaN gives it up only if the serial loop would.
// threads: 1 2 7

int main(void)
{
    double greatest = NAN, least = NAN, kept = NAN;
    parallel for (int i = 0; i < 100000; i++) {
        double value = i % 89;
        greatest = greatest > value ? greatest : value;
        least = value > least ? least : value;
        kept = value > kept ? value : kept;
    }
    printf("%g %g %d\n", greatest, least, isnan(kept) != 0);
}
