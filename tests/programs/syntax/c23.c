/* The features taken from C23. Each line of output can be worked out from the standard. */
// flags: -std=c23
#include <stddef.h>
#include <stdio.h>

#define IS(expression, T) _Generic((expression), T : true, default : false)

constexpr int rows = 2, columns = rows + 1;
constexpr double ratio = 1.0 / 4;
constexpr struct {
    int low, high;
} bounds = {-1, 0b1'0001};
static int grid[rows * columns] = {[columns] = bounds.high};
static_assert(sizeof grid == 6 * sizeof(int));
static_assert(bounds.low < 0, "a member of a constant is one too");

enum Small : unsigned char { LEAST, MOST = 255 };
enum Later : long;
enum Later : long { BIG = 1L << 40, BIGGER };
enum Wide { NEGATIVE = -1, HUGE = 0xffffffff };
struct Packed {
    enum Small small : 3;
    enum Small : 2;
    alignas(8) bool flag;
};

static thread_local int calls;
static auto start = 2.5f;

[[nodiscard("it is all there is")]] static int third(int, [[maybe_unused]] int second, int value)
{
    calls++;
    return value;
}

static int classify [[gnu::noinline]] (int value)
{
    int score = 0;
    switch (value) {
    case rows:
        int bonus = 10;
        score += bonus;
        [[fallthrough]];
    case columns: score++;
    default:
    }
    return score;
}

static int is_null(nullptr_t nothing)
{
    return !nothing && nothing == nullptr;
}

int main()
{
    const volatile int fixed = 1'000;
    auto copy = fixed;
    auto row = grid;
    typeof(fixed) *same = &fixed;
    typeof_unqual(fixed) loose = 1;
    loose += *same;
    constexpr unsigned local = 4;
    int zeros[local] = {}, scalar = {false * 2}, varying[copy] = {};
    int *nowhere = nullptr;
    bool truth = nowhere;

    printf("%d %g %d %d\n", grid[3], ratio * start, loose, zeros[3] + scalar + varying[999]);
    printf("%d %d %d %d\n", IS(&copy, int *), IS(row, int *), IS(start, float), IS(true, bool));
    printf("%zu %zu %zu %d\n", sizeof MOST, sizeof(enum Later), sizeof(enum Wide),
           BIGGER - BIG == 1);
    printf("%zu %zu\n", alignof(struct Packed), offsetof(struct Packed, flag));
    printf("%d %d %d\n", classify(2), classify(3), classify(4));
    copy = third(1, 2, 3);
    printf("%d %d %d %d %d\n", copy, calls, is_null(nullptr), truth, IS(u8'a', unsigned char));
}
