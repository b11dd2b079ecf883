/* The operators that take or inspect types: sizeof, alignof, typeof, _Generic, and the builtins
 * that need grammar of their own. */
#include "frontend/sema/expression/query.h"

#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/type/record.h"
#include "frontend/sema/warning/warning.h"

Expression *size_node(Sema *sema, const CType *type, SourceRange range)
{
    if (type->is_variable_length)
        return value_of(sema, name_node(sema, type->size_variable, range));
    return integer_node(sema, sema->types.size, ctype_size(type), range);
}

static bool check_measurable(Sema *sema, const CType *type, const char *keyword, SourceRange range)
{
    if (ctype_is_complete(type) || type->kind == CTYPE_VOID)
        return type->kind != CTYPE_ERROR;
    highlight(sema->context, range);
    error_at(sema->context, range.first, "cannot apply '%s' to the incomplete type %s", keyword,
             quoted_type(sema, type));
    return false;
}

Expression *check_sizeof_type(Sema *sema, const TypeName *type, SourceRange range)
{
    if (!check_measurable(sema, type->type, "sizeof", range))
        return error_node(sema, range);
    Expression *sizes = type->type->is_variable_length ? type->sizes : NULL;
    return spanning(sequence(sema, sizes, size_node(sema, type->type, range)), range);
}

TypeName *check_typeof(Sema *sema, Expression *operand)
{
    if (operand->kind == EXPRESSION_MEMBER && bit_field_of(operand))
        operand = reject(sema, operand, "cannot take the size or type of a bit-field");
    TypeName *result = arena_new(&sema->temporary, TypeName);
    result->type = operand->type;
    if (operand->type->is_variably_modified)
        result->sizes = value_of(sema, operand);
    return result;
}

Expression *check_sizeof(Sema *sema, Expression *operand, SourceRange range)
{
    warn_about_sizeof(sema, operand);
    return check_sizeof_type(sema, check_typeof(sema, operand), range);
}

Expression *check_alignof_type(Sema *sema, const TypeName *type, SourceRange range)
{
    if (!check_measurable(sema, type->type, "_Alignof", range))
        return error_node(sema, range);
    return integer_node(sema, sema->types.size, ctype_alignment(type->type), range);
}

Expression *check_alignof(Sema *sema, Expression *operand, SourceRange range)
{
    const CType *size = sema->types.size;
    if (operand->kind == EXPRESSION_NAME)
        return integer_node(sema, size, declaration_alignment(operand->declaration), range);
    if (operand->kind == EXPRESSION_MEMBER && !operand->member->is_bit_field)
        return integer_node(sema, size, operand->member->alignment, range);
    return check_alignof_type(sema, check_typeof(sema, operand), range);
}

/* Compatibility is no equivalence, so duplicates cannot be found by hashing. To keep a huge
 * _Generic cheap, each choice is compared with only this many before it. */
enum { MAX_COMPARED_ASSOCIATIONS = 100 };

static void check_association(Sema *sema, const AssociationList *associations, uint32_t index)
{
    const Association *association = &associations->items[index];
    const CType *type = association->type;
    if (type && type->kind == CTYPE_ERROR)
        return;
    if (type &&
        (!ctype_is_complete(type) || type->kind == CTYPE_FUNCTION || type->is_variably_modified))
        error_at(sema->context, association->expression->begin,
                 "'_Generic' cannot select the type %s", quoted_type(sema, type));
    uint32_t compared = MIN(index, MAX_COMPARED_ASSOCIATIONS);
    for (const Association *earlier = association - compared; earlier < association; earlier++) {
        if (type && earlier->type ? types_are_compatible(type, earlier->type)
                                  : type == earlier->type) {
            error_at(sema->context, association->expression->begin,
                     "'_Generic' has two choices for %s",
                     type ? quoted_type(sema, type) : "'default'");
            note_at(sema->context, earlier->expression->begin, "the other is here");
            return;
        }
    }
}

Expression *check_generic(Sema *sema, Expression *controlling, const AssociationList *associations,
                          SourceRange range)
{
    const CType *type = unqualified_type(sema, decayed_type(sema, controlling->type));
    Expression *chosen = NULL, *fallback = NULL;
    for (uint32_t i = 0; i < associations->count; i++) {
        const Association *association = &associations->items[i];
        check_association(sema, associations, i);
        if (!association->type)
            fallback = association->expression;
        else if (types_are_compatible(type, association->type))
            chosen = association->expression;
    }
    if (is_erroneous(controlling) || (!chosen && !fallback))
        return reject(sema, controlling, "'_Generic' has no choice for %s",
                      quoted_type(sema, type));
    return spanning(chosen ? chosen : fallback, range);
}

/* Moves `*type` to its part that `step` names, and returns the part's offset. */
static Expression *offset_of_step(Sema *sema, const CType **type, const Designator *step)
{
    SourceRange range = range_at(step->location);
    if (!step->name && (*type)->kind == CTYPE_ARRAY && !step->last) {
        *type = (*type)->base;
        Expression *index = value_of(sema, step->first);
        if (!ctype_is_integer(index->type))
            return reject(sema, index, "a subscript must be an integer");
        return check_binary(sema, OPERATOR_MULTIPLY, convert_to(sema, index, sema->types.size),
                            size_node(sema, *type, range), step->location);
    }
    if (!step->name || !ctype_is_record(*type)) {
        if ((*type)->kind != CTYPE_ERROR)
            error_at(sema->context, step->location, "%s has no such part",
                     quoted_type(sema, *type));
        return error_node(sema, range);
    }
    if (!check_has_member(sema, *type, step->name, step->location))
        return error_node(sema, range);
    uint64_t offset = 0;
    const Member *member;
    do {
        member = find_member(sema, (*type)->tag, step->name);
        offset += member->offset;
        *type = member->type;
    } while (!member->name);
    if (member->is_bit_field)
        error_at(sema->context, step->location, "cannot take the offset of a bit-field");
    return integer_node(sema, sema->types.size, offset, range);
}

Expression *check_offsetof(Sema *sema, const TypeName *type, const Designator *path,
                           SourceRange range)
{
    const CType *part = type->type;
    Expression *offset = integer_node(sema, sema->types.size, 0, range);
    for (; path && !is_erroneous(offset); path = path->next)
        offset = check_binary(sema, OPERATOR_ADD, offset, offset_of_step(sema, &part, path),
                              path->location);
    return spanning(offset, range);
}

Expression *check_va_list(Sema *sema, Expression *list)
{
    const CType *va_list = sema->types.va_list;
    bool is_array = va_list->kind == CTYPE_ARRAY;
    Expression *operand = is_array ? value_of(sema, list) : list;
    if (is_erroneous(list) ||
        !unqualified_types_are_compatible(operand->type, decayed_type(sema, va_list)))
        return reject(sema, list, "expected a 'va_list', but this has type %s",
                      quoted_type(sema, list->type));
    return is_array ? operand : check_address(sema, list, list->begin);
}

Expression *check_va_arg(Sema *sema, Expression *list, const TypeName *type, SourceRange range)
{
    Expression *address = check_va_list(sema, list);
    const CType *wanted = unqualified_type(sema, type->type);
    if (is_erroneous(address) || wanted->kind == CTYPE_ERROR)
        return error_node(sema, range);
    if (!ctype_is_complete(wanted) || wanted->kind == CTYPE_ARRAY ||
        wanted->kind == CTYPE_FUNCTION) {
        error_at(sema->context, range.first, "no argument can have the type %s",
                 quoted_type(sema, wanted));
        return error_node(sema, range);
    }
    const CType *passed = promoted_argument_type(sema, wanted);
    if (!types_are_compatible(passed, wanted))
        warning_at(sema->context, WARNING_OTHER, range.first,
                   "%s is promoted to %s when passed through '...'", quoted_type(sema, wanted),
                   quoted_type(sema, passed));
    Expression *result = unary_node(sema, EXPRESSION_VA_ARG, passed, address);
    result->has_side_effects = true;
    return spanning(sequence(sema, type->sizes, convert_to(sema, result, wanted)), range);
}

Expression *check_types_compatible(Sema *sema, const TypeName *first, const TypeName *second,
                                   SourceRange range)
{
    return integer_node(sema, basic_type(sema, CTYPE_INT),
                        unqualified_types_are_compatible(first->type, second->type), range);
}

Expression *check_choice(Sema *sema, Expression *condition, Expression *first, Expression *second)
{
    condition = check_integer_constant(sema, condition, "the condition of '__builtin_choose_expr'");
    return is_erroneous(condition) ? condition : condition->integer ? first : second;
}
