/* Random loop nests, optimized and not. `./dev fuzz-loops` tries many more. */
#include "tests/harness/harness.h"

static void check_nests(const char *first_seed)
{
    run_successfully(COMMAND("python3", source_path("tools/loop_fuzz.py"), minicc_path(), "--first",
                             first_seed, "--count", "2", "--keep", temporary_path("failures")));
}

Test(loop_nests, first_seeds)
{
    check_nests("1");
}

Test(loop_nests, next_seeds)
{
    check_nests("3");
}
