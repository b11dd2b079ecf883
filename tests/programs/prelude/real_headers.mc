/* Including the real headers after the prelude is harmless. */
// flags: -Wall -Wextra -Werror
static FILE *early(void)
{
    return stdout;
}

static const size_t before = INT_MAX;

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int main(void)
{
    bool same = early() == stdout && before == INT_MAX;
    div_t parts = div(7, 2);
    assert(isdigit(0x31));
    fprintf(early(), "%d %d %" PRId64 " %.1f\n", same, parts.quot, INT64_C(1) << 40, sqrt(4));
}
