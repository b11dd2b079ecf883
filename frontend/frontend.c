/* The front end: parsing drives sema, which hands each function on to be lowered. */
#include "frontend/frontend.h"

#include "frontend/lower/lower.h"
#include "frontend/parse/parse.h"
#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/declaration/attribute.h"

static void lower_definition(void *lowering, const FunctionDefinition *definition)
{
    lower_function(lowering, definition);
}

static void translate(Sema *sema, Preprocessor *preprocessor)
{
    sema_begin(sema);
    parse_translation_unit(sema, preprocessor);
    sema_finish(sema);
    if (!has_errors(sema->context))
        finish_lowering(sema->consumer, &sema->unit);
}

bool translate_unit(Context *context, const LanguageOptions *options, const Target *target,
                    Preprocessor *preprocessor, Module *module)
{
    Sema *sema = arena_new(&context->arena, Sema);
    *sema = (Sema){
        .context = context,
        .options = options,
        .target = target,
        .consume = lower_definition,
        .consumer = begin_lowering(module, options),
    };
    /* A fatal error comes back here, so that the tree is freed. */
    jmp_buf fatal_exit, *outer_exit = context->diagnostics.fatal_exit;
    context->diagnostics.fatal_exit = &fatal_exit;
    if (setjmp(fatal_exit) == 0)
        translate(sema, preprocessor);
    context->diagnostics.fatal_exit = outer_exit;
    sema_free(sema);
    return !has_errors(context);
}

static bool has_any_builtin(const char *name)
{
    return has_builtin(name) || is_builtin_keyword(name);
}

FeatureQueries frontend_features(void)
{
    return (FeatureQueries){has_any_builtin, has_attribute, c_attribute_version};
}
