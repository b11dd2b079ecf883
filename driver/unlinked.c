/* Stand-ins for the entry points that are not in the build yet. The real ones take precedence. */
#include "backend/backend.h"
#include "frontend/frontend.h"

#define WEAK __attribute__((weak))
#pragma GCC diagnostic ignored "-Wunused-parameter"

static bool no(const char *name)
{
    return false;
}
static long zero(const char *name)
{
    return 0;
}

WEAK FeatureQueries frontend_features(void)
{
    return (FeatureQueries){no, no, zero};
}
WEAK bool translate_unit(Context *context, const LanguageOptions *options, const Target *target,
                         Preprocessor *preprocessor, Module *module)
{
    internal_error("no front end");
}
