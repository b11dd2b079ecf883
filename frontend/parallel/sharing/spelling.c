/* Respelling `*(a + i - j)` and `(&a[i])[k]` with one subscript, the form that designators have. */
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression/node.h"

typedef struct Speller {
    Walker walker;
    Sema *sema;
} Speller;

/* The pointer that `pointer` is an offset from, or NULL. The offset of `&*p` from `p` is zero. */
static Expression *base_of(const Expression *pointer)
{
    if (pointer->kind == EXPRESSION_POINTER_OFFSET)
        return pointer->left;
    bool undoes_dereference = pointer->kind == EXPRESSION_ADDRESS &&
                              pointer->operand->kind == EXPRESSION_DEREFERENCE &&
                              !decayed_array(pointer);
    return undoes_dereference ? pointer->operand->operand : NULL;
}

static Expression *first_base_of(Expression *pointer)
{
    while (base_of(pointer))
        pointer = base_of(pointer);
    return pointer;
}

/* The offset of `pointer` from its first base. */
static Expression *total_offset(Sema *sema, const Expression *pointer)
{
    if (!base_of(pointer))
        return integer_node(sema, sema->types.ptrdiff, 0, range_of(pointer));
    Expression *before = total_offset(sema, base_of(pointer));
    if (pointer->kind != EXPRESSION_POINTER_OFFSET)
        return before;
    Expression *sum =
        binary_node(sema, EXPRESSION_ARITHMETIC, before->type, before, pointer->right);
    sum->operation = pointer->operation;
    return sum;
}

static bool respell(Walker *walker, Expression *element)
{
    if (element->kind != EXPRESSION_DEREFERENCE || enclosing_designator(element))
        return true;
    Sema *sema = ((Speller *)walker)->sema;
    Expression *pointer = element->operand, *start = first_base_of(pointer);
    if (decayed_array(start)) {
        element->operand = binary_node(sema, EXPRESSION_POINTER_OFFSET, start->type, start,
                                       total_offset(sema, pointer));
        element->operand->operation = OPERATOR_ADD;
    }
    return true;
}

/* Every sum that `total_offset` makes starts from zero. */
bool is_respelled(const Expression *subscript)
{
    if (!subscript || subscript->kind != EXPRESSION_ARITHMETIC)
        return false;
    while (subscript->kind == EXPRESSION_ARITHMETIC)
        subscript = subscript->left;
    return subscript->kind == EXPRESSION_INTEGER && !subscript->integer;
}

void spell_with_subscripts(Sema *sema, Statement *statement)
{
    Speller speller = {{.visit_expression = respell}, sema};
    walk_statement(&speller.walker, statement);
}
