// The .s files beside this one are what the first release made of it, with -O1 -S. They stand for
// the objects that users have, so never make them again.

int main(int argc, char **argv)
{
    long count = 1000000 * argc, bins[2] = {0};
    double sum = 0;
    parallel for (long i = 0; i < count; i++)
        bins[i & 1] += i;
    parallel for (long i = 0; i < count; i++)
        sum += 1.0 / (i + 1);
#pragma omp parallel for schedule(dynamic, 1000) reduction(^ : argc)
    for (int i = 0; i < 99999; i++)
        argc ^= i;
#pragma omp parallel master
#pragma omp task shared(count) depend(out : count)
    count++;
    printf("%ld %ld %a %d %ld\n", bins[0], bins[1], sum, argc, count);
}
