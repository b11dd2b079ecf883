/* Stand-ins for the entry points that are not in the build yet. The real ones take precedence. */
#include "backend/backend.h"
#include "frontend/frontend.h"

#define WEAK __attribute__((weak))
#pragma GCC diagnostic ignored "-Wunused-parameter"

static bool yes(void)
{
    return true;
}
static bool no(const char *name)
{
    return false;
}
static long zero(const char *name)
{
    return 0;
}

WEAK bool find_target(Target *target, const char *name)
{
    *target = (Target){.layout = {true, true, TYPE_F80, .va_list_size = 24,
                                  .va_list_is_array = true, .macros = "#define __x86_64__ 1\n"},
                       .toolchain = {"x86_64-linux-gnu", "x86_64", "amd64",
                                     "/lib64/ld-linux-x86-64.so.2", "elf_x86_64"},
                       .is_legal_address = (void *)yes,
                       .is_legal_immediate = (void *)yes,
                       .operation_cost = (void *)yes};
    return true;
}
WEAK const char *target_triple(unsigned index)
{
    return NULL;
}
WEAK bool set_architecture(Target *target, const char *name)
{
    return false;
}
WEAK bool set_machine_option(Target *target, const char *name)
{
    return false;
}
WEAK Emitter *begin_assembly(Module *module, Buffer *out, const char *source_name)
{
    internal_error("no back end");
}
WEAK void emit_function(Emitter *emitter, Function *fn)
{
}
WEAK void end_assembly(Emitter *emitter)
{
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
