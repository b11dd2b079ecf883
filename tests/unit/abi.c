/* Calls between our code and gcc's, with random signatures. `./dev abi` tries many more. */
#include "tests/harness/harness.h"

static void check_signatures(const char *target)
{
    run_successfully(COMMAND("python3", source_path("tools/abi_fuzz.py"), minicc_path(), "--target",
                             target, "--count", "2", "--functions", "30"));
}

Test(abi, x86_64)
{
    check_signatures("x86_64");
}

Test(abi, aarch64)
{
    check_signatures("aarch64");
}
