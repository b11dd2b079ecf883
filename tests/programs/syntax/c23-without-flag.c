/* In the GNU dialects, C23's keywords work wherever the program has not taken their names. */
int printf(const char *, ...);

constexpr int size = 3;
static_assert(size == 3);
static thread_local bool seen;
alignas(16) static char bytes[size];

static bool both(bool first, bool second)
{
    return first && second;
}

enum Level : bool { OFF, ON };

int main(void)
{
    auto half = 0.5;
    bool *nowhere = nullptr;
    typeof_unqual(const int) count = sizeof(bool) + alignof(double) + (bool)half;
    count += _Generic(seen, bool : 100, default : 0);
    printf("%g %d %d %d\n", half, count, both(true, !nowhere),
           (int)((long)bytes % 16) + ON + false);
}
