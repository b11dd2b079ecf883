/* A few seeds of each of our generators. `./dev fuzz KIND` tries many more. */
#include "tests/harness/harness.h"

static void try_seeds(const char *kind, const char *count)
{
    run_successfully(COMMAND("python3", source_path("tools/fuzz"), kind, "--minicc", minicc_path(),
                             "--count", count, "--keep", temporary_path("failures")));
}

Test(random_programs, records)
{
    try_seeds("records", "8");
}

Test(random_programs, loops)
{
    try_seeds("loops", "5");
}

Test(random_programs, parallel)
{
    try_seeds("parallel", "5");
}

Test(random_programs, abi)
{
    try_seeds("abi", "2");
}
