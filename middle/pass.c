#include "middle/pass.h"

#include "support/context.h"

enum { REQUIRED = false, OPTIONAL = true };

const Pass pass_table[PASS_COUNT] = {
    [NO_PASS] = {"none", "", REQUIRED, NULL, NULL},
#define FUNCTION_PASS(id, name, function, need, description) \
    [PASS_##id] = {name, description, need, function, NULL},
#define MODULE_PASS(id, name, function, need, description) \
    [PASS_##id] = {name, description, need, NULL, function},
#include "middle/passes.def"
#undef FUNCTION_PASS
#undef MODULE_PASS
};

PassId find_pass(const char *name)
{
    for (PassId pass = NO_PASS + 1; pass < PASS_COUNT; pass++)
        if (strcmp(pass_table[pass].name, name) == 0)
            return pass;
    return NO_PASS;
}

void remark(const Module *module, PassId pass, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    remark_at_list(module->context, REMARK_PASSED, pass_table[pass].name, location, format,
                   arguments);
    va_end(arguments);
}

void remark_missed(const Module *module, PassId pass, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    remark_at_list(module->context, REMARK_MISSED, pass_table[pass].name, location, format,
                   arguments);
    va_end(arguments);
}
