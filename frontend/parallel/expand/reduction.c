/* The identities and the operations of the built-in reductions. */
#include "frontend/parallel/expand/expand.h"
#include "frontend/sema/expression/node.h"

static Expression *make_extreme(Writer *writer, const CType *type, bool is_least)
{
    if (ctype_is_floating(type))
        return real_node(writer->sema, type, real_infinity(is_least), writer_range(writer));
    unsigned bits = type->kind == CTYPE_BOOL ? 1 : 8 * ctype_size(type) - ctype_is_signed(type);
    Uint128 greatest = ~(Uint128)0 >> (128 - bits), least = ctype_is_signed(type) ? ~greatest : 0;
    return integer_node(writer->sema, type, is_least ? least : greatest, writer_range(writer));
}

Expression *make_identity(Writer *writer, ReductionKind kind, const CType *type)
{
    type = unqualified_type(writer->sema, type);
    if (is_selection(kind))
        return make_extreme(writer, type, kind == REDUCTION_MAXIMUM);
    int identity =
        kind == REDUCTION_AND ? -1 : kind == REDUCTION_PRODUCT || kind == REDUCTION_LOGICAL_AND;
    return make_cast(writer, make_constant(writer, CTYPE_INT, identity), type);
}

static Expression *make_combination(Writer *writer, ReductionKind kind, Expression *left,
                                    Expression *right)
{
    static const Operator operators[] = {
        [REDUCTION_SUM] = OPERATOR_ADD,         [REDUCTION_PRODUCT] = OPERATOR_MULTIPLY,
        [REDUCTION_AND] = OPERATOR_AND,         [REDUCTION_OR] = OPERATOR_OR,
        [REDUCTION_XOR] = OPERATOR_XOR,         [REDUCTION_LOGICAL_AND] = OPERATOR_AND,
        [REDUCTION_LOGICAL_OR] = OPERATOR_OR,   [REDUCTION_MINIMUM] = OPERATOR_LESS,
        [REDUCTION_MAXIMUM] = OPERATOR_GREATER,
    };
    if (is_selection(kind))
        return make_choice(writer, make_binary(writer, right, operators[kind], left), right, left);
    if (kind == REDUCTION_LOGICAL_AND || kind == REDUCTION_LOGICAL_OR) {
        left = make_cast(writer, left, basic_type(writer->sema, CTYPE_BOOL));
        right = make_cast(writer, right, left->type);
    }
    Expression *result = make_binary(writer, left, operators[kind], right);
    result->is_reduction_step = ctype_is_integer(result->type);
    return result;
}

void write_combination(Writer *writer, ReductionKind kind, Expression *target, Expression *source)
{
    write_assignment(writer, target, make_combination(writer, kind, target, source));
}
