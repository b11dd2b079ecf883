/* Taking apart designators such as `table[i].counts[j]`. */
#include "frontend/parallel/designator.h"

Declaration *variable_of(const Expression *expression)
{
    if (expression->kind == EXPRESSION_LOAD)
        expression = expression->operand;
    bool is_variable = expression->kind == EXPRESSION_NAME &&
                       expression->declaration->kind == DECLARATION_VARIABLE;
    return is_variable ? expression->declaration : NULL;
}

Expression *subscript_of(const Expression *element)
{
    const Expression *pointer = element->operand;
    bool is_sum = pointer->kind == EXPRESSION_POINTER_OFFSET && pointer->operation == OPERATOR_ADD;
    return is_sum ? pointer->right : NULL;
}

Expression *decayed_array(const Expression *pointer)
{
    bool is_decay = pointer->kind == EXPRESSION_ADDRESS &&
                    pointer->operand->type->kind == CTYPE_ARRAY &&
                    types_are_compatible(pointer->type->base, pointer->operand->type->base);
    return is_decay ? pointer->operand : NULL;
}

static Expression *subscripted_array(const Expression *designator)
{
    if (designator->kind != EXPRESSION_DEREFERENCE)
        return NULL;
    const Expression *pointer = designator->operand;
    return decayed_array(subscript_of(designator) ? pointer->left : pointer);
}

Expression *enclosing_designator(const Expression *designator)
{
    bool is_part = designator->kind == EXPRESSION_MEMBER || designator->kind == EXPRESSION_ELEMENT;
    return is_part ? designator->operand : subscripted_array(designator);
}

Declaration *containing_variable(const Expression *designator)
{
    while (designator && designator->kind != EXPRESSION_NAME)
        designator = enclosing_designator(designator);
    return designator ? variable_of(designator) : NULL;
}

static unsigned path_length(const Expression *designator)
{
    unsigned length = 0;
    while ((designator = enclosing_designator(designator)))
        length++;
    return length;
}

unsigned count_subscripts(const Expression *designator)
{
    unsigned count = 0;
    for (; designator; designator = enclosing_designator(designator))
        count += designator->kind == EXPRESSION_DEREFERENCE;
    return count;
}

bool have_same_path(const Expression *a, const Expression *b)
{
    for (; a->kind == b->kind; a = enclosing_designator(a), b = enclosing_designator(b)) {
        if (a->kind == EXPRESSION_NAME)
            return a->declaration == b->declaration;
        if (a->kind == EXPRESSION_MEMBER && a->member != b->member)
            return false;
    }
    return false;
}

bool paths_overlap(const Expression *a, const Expression *b)
{
    for (unsigned length = path_length(a), other = path_length(b); length != other;) {
        if (length > other)
            a = enclosing_designator(a), length--;
        else
            b = enclosing_designator(b), other--;
    }
    if (have_same_path(a, b))
        return true;
    /* They part somewhere, which keeps them apart unless that is in a union. */
    while (a->kind != EXPRESSION_NAME && !have_same_path(a, b)) {
        a = enclosing_designator(a);
        b = enclosing_designator(b);
    }
    return have_same_path(a, b) && a->type->kind == CTYPE_UNION;
}

const char *path_spelling(Arena *arena, const Expression *designator)
{
    if (designator->kind == EXPRESSION_NAME)
        return designator->declaration->name->text;
    const char *whole = path_spelling(arena, enclosing_designator(designator));
    if (designator->kind == EXPRESSION_DEREFERENCE)
        return arena_format(arena, "%s[...]", whole);
    bool has_name = designator->kind == EXPRESSION_MEMBER && designator->member->name;
    return has_name ? arena_format(arena, "%s.%s", whole, designator->member->name->text) : whole;
}
