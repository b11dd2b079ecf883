// Each iteration is longer than the one before, so equal shares would leave one thread idle.

int main(void)
{
    enum { COUNT = 30000 };
    static float points[COUNT];
    for (int i = 0; i < COUNT; i++)
        points[i] = i * 7919 % 10007;
    long close_pairs = 0;
    for (int distance = 1; distance <= 4; distance++)
        parallel for (int i = 0; i < COUNT; i++)
            for (int j = 0; j < i; j++)
                close_pairs += fabsf(points[i] - points[j]) < distance;
    printf("%ld\n", close_pairs);
}
