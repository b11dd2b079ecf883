// A signed minimum that is compared as a wider unsigned type passes over what it could not hold.
// threads: 1 2 7

int main(void)
{
    int nearest = INT_MAX, unset = -1;
    short least[2] = {1000, 1000};
    parallel for (int i = 0; i < 100000; i++) {
        uint64_t distance = i == 777 ? 500 : (1ULL << 32) + 3;
        if (distance < nearest)
            nearest = distance;
        if (distance % 1000 < unset)
            unset = distance % 1000;
        unsigned small = i == 777 ? 500 : 65537;
        least[i % 2] = small < least[i % 2] ? small : least[i % 2];
    }
    printf("%d %d %d %d\n", nearest, unset, least[0], least[1]);
}
