/* The everyday names need no #include. */
struct point {
    char tag;
    double x;
};

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static const double half_turn = M_PI;
static char buffer[BUFSIZ];

#if INT_MAX < 2147483647 || !defined EOF
#error the constants must work in conditions too
#endif

int main(void)
{
    int values[] = {3, 1, 2}, number = 0;
    qsort(values, 3, sizeof *values, compare);
    assert(values[0] == 1);
    bool found = strchr("prelude", 'l') != NULL;
    void (*callback)(void) = NULL;
    sscanf("42", "%d", &number);
    snprintf(buffer, sizeof buffer, "%c%d", toupper('a'), number);
    printf("%s %d %d %zu\n", buffer, found == true, !callback, offsetof(struct point, x));
    printf("%.4f %.1f %d %d %d\n", half_turn, hypotf(3, 4), !!isnan(NAN), isinf(-INFINITY), div(7, 2).rem);
    printf("%d %ld %lu %u %d\n", INT_MIN, INT64_MIN, SIZE_MAX, (uint8_t)-1 + 0u, CHAR_MAX - CHAR_MIN);
    switch (getc(fopen("/dev/null", "r"))) {
    case EOF: fputs("end\n", stdout);
    }
#define NDEBUG
    assert(only_in_debug_builds);
    return EXIT_SUCCESS;
}
