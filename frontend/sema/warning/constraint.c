/* Warnings about broken rules that are tolerated. Those that take only a line stand where the
 * construct is checked. */
#include "frontend/sema/warning/constraint.h"

#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/tree/constant.h"

/* ---- Declarations ---- */

void warn_about_local(Sema *sema, const Declared *declared, const Declaration *declaration)
{
    Context *context = sema->context;
    const char *name = declared->name->text;
    bool is_in_for = sema->function.enclosing->statement->kind == STATEMENT_FOR;
    if (is_in_for && !declaration->scope && sema->options->standard < STANDARD_C23)
        warning_at(context, WARNING_TOLERATED, declared->location,
                   "a 'for' loop should declare only local variables, and '%s' is none", name);
    if (declaration->storage == STORAGE_AUTOMATIC && declaration->arguments->section)
        warning_at(context, WARNING_TOLERATED, declared->location,
                   "'section' is ignored on the automatic variable '%s'", name);
    if (declaration->scope && declaration->attributes & ATTRIBUTE_WEAK)
        warning_at(context, WARNING_TOLERATED, declared->location,
                   "'weak' is ignored on '%s', which has no linkage", name);
    const Expression *cleanup = declaration->cleanup;
    if (cleanup && cleanup->kind == EXPRESSION_CALL && !called_function(cleanup->call.callee))
        warning_at(context, WARNING_TOLERATED, cleanup->location,
                   "'cleanup' should name a function, not a pointer to one");
}

void warn_about_late_prototype(Sema *sema, const Declaration *function, const Declared *declared)
{
    const CType *defined = function->old_style_type, *prototype = declared->type;
    if (!defined || !prototype->has_prototype || function->type->has_prototype)
        return;
    for (uint32_t i = 0; i < prototype->length; i++) {
        if (!types_are_compatible(defined->parameters[i], prototype->parameters[i]))
            warning_at(sema->context, WARNING_TOLERATED, declared->location,
                       "the definition of '%s' takes %s as parameter %u, not %s",
                       declared->name->text, quoted_type(sema, defined->parameters[i]), i + 1,
                       quoted_type(sema, prototype->parameters[i]));
    }
}

void warn_about_array_source(Sema *sema, const Expression *value)
{
    /* Of the strings, only __func__ is const. */
    if (value->kind == EXPRESSION_STRING && value->type->qualifiers)
        warning_at(sema->context, WARNING_TOLERATED, value->begin,
                   "'__func__' is a variable, so it should not initialize an array");
    else if (value->kind == EXPRESSION_COMPOUND_LITERAL &&
             value->declaration->storage == STORAGE_AUTOMATIC)
        warning_at(sema->context, WARNING_TOLERATED, value->begin,
                   "an array should be initialized with a list in braces, not with another array");
}

/* ---- Expressions ---- */

void warn_about_vector_conversion(Sema *sema, const Expression *value, const CType *vector)
{
    /* Whether a computed value is allowed depends on its range, or on being a comparison. */
    ConstantValue constant;
    if ((value->kind != EXPRESSION_LOAD && value->kind != EXPRESSION_CALL) || bit_field_of(value) ||
        evaluate_constant(value, &constant))
        return;
    const CType *type = value->type;
    if (type->kind != CTYPE_VECTOR && ctype_size(type) > ctype_size(vector->base))
        warning_at(sema->context, WARNING_TOLERATED, value->begin,
                   "%s is truncated to a lane of %s", quoted_type(sema, type),
                   quoted_type(sema, vector));
    else if (type->kind == CTYPE_VECTOR &&
             ctype_is_signed(type->base) != ctype_is_signed(vector->base))
        warning_at(sema->context, WARNING_TOLERATED, value->begin,
                   "converting %s to %s needs a cast", quoted_type(sema, type),
                   quoted_type(sema, vector));
}

static bool points_to(const Expression *value, CTypeKind kind)
{
    return value->type->kind == CTYPE_POINTER && value->type->base->kind == kind;
}

/* What is wrong with a call of a built-in function, or NULL. */
static const char *builtin_misuse(const Expression *call, const ExpressionList *written)
{
    enum { LAST_KIND_OF_SIZE = 3 };
    Expression **arguments = call->call.arguments;
    Uint128 number;
    switch (call->builtin) {
    case BUILTIN_COMPLEX:
        return written->items[0]->type->kind == written->items[1]->type->kind
                   ? NULL
                   : "both parts should have the same type";
    case BUILTIN_FETCH_ADD ... BUILTIN_NAND_FETCH:
        return points_to(arguments[0], CTYPE_BOOL) ? "atomic arithmetic is not meant for '_Bool'"
                                                   : NULL;
    case BUILTIN_ADD_OVERFLOW ... BUILTIN_MULTIPLY_OVERFLOW:
        return points_to(arguments[2], CTYPE_ENUM) ? "the result should not go to an enum" : NULL;
    case BUILTIN_OBJECT_SIZE:
        return evaluate_integer(arguments[1], &number) && number > LAST_KIND_OF_SIZE
                   ? "the kind of size should be from 0 to 3"
                   : NULL;
    case BUILTIN_PREFETCH:
        for (uint32_t i = 1; i < call->call.count; i++) {
            if (!evaluate_integer(arguments[i], &number))
                return "the hints for a prefetch should be constants";
        }
        return NULL;
    default: return NULL;
    }
}

void warn_about_builtin_call(Sema *sema, const Expression *call, const ExpressionList *arguments)
{
    const char *misuse = builtin_misuse(call, arguments);
    if (misuse)
        warning_at(sema->context, WARNING_TOLERATED, call->location, "%s", misuse);
}

/* ---- Inline assembly ---- */

/* `names` has those of the operands so far. */
static void warn_about_assembly_operand(Sema *sema, Map *names, const AsmOperand *operand)
{
    Location location = operand->expression->begin;
    if (operand->name && map_place(&sema->temporary, names, pointer_key(operand->name))->number++)
        warning_at(sema->context, WARNING_TOLERATED, location, "two operands are named '%s'",
                   operand->name->text);
    const Declaration *variable =
        operand->is_memory ? designated_variable(operand->expression) : NULL;
    if (variable && variable->is_register && ctype_fits_word(variable->type))
        warning_at(sema->context, WARNING_TOLERATED, location,
                   "register variable '%s' should not be an operand in memory",
                   variable->name->text);
}

void warn_about_assembly_operands(Sema *sema, const AsmStatement *assembly)
{
    Map names = {0};
    for_each (output, &assembly->outputs)
        warn_about_assembly_operand(sema, &names, output);
    for_each (input, &assembly->inputs)
        warn_about_assembly_operand(sema, &names, input);
}
