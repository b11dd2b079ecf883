/* -march and the -m options. */
#include "backend/aarch64/features.h"

#include "support/text.h"

/* Every later architecture runs the code of the first, which is all that we emit. */
bool aarch64_set_architecture(Target *target, const char *name)
{
    (void)target;
    bool is_named = starts_with(name, "armv8") || starts_with(name, "armv9");
    return (is_named && strstr(name, "-a") && !strstr(name, "+nofp") && !strstr(name, "+nosimd")) ||
           strcmp(name, "native") == 0;
}

/* These only say what holds anyway, or are hints. */
bool aarch64_set_option(Target *target, const char *name)
{
    static const char *const accepted[] = {
        "little-endian",   "abi=lp64",           "cmodel=small",    "tls-dialect=desc",
        "outline-atomics", "no-outline-atomics", "no-strict-align",
    };
    (void)target;
    for (size_t i = 0; i < COUNT_OF(accepted); i++)
        if (strcmp(name, accepted[i]) == 0)
            return true;
    return starts_with(name, "cpu=");
}
