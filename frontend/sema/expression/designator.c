/* Expressions that designate objects and functions: names, `*`, subscripts and members. */
#include "frontend/sema/expression/designator.h"

#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/literal.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/type/record.h"
#include "frontend/sema/unknown.h"
#include "frontend/sema/warning/warning.h"

Expression *check_name(Sema *sema, const Name *name, Location location, bool is_called)
{
    SourceRange range = range_at(location);
    Declaration *declaration = lookup_name(sema, name);
    if (!declaration)
        declaration = declare_unknown_name(sema, name, location, is_called);
    declaration->read_count++;
    if (!is_called && !sema->unevaluated && is_intrinsic(declaration))
        warning_at(sema->context, WARNING_TOLERATED, location,
                   "'%s' has no address, so it can only be called", name->text);
    if (declaration->attributes & ATTRIBUTE_DEPRECATED)
        warn_about_deprecated(sema, declaration, location);
    if (declaration->kind == DECLARATION_ENUMERATOR)
        return integer_node(sema, declaration->value->type, declaration->value->integer, range);
    Expression *expression = name_node(sema, declaration, range);
    sema->function.uses_stand_in |= is_erroneous(expression);
    return is_erroneous(expression) ? error_node(sema, range) : expression;
}

Expression *check_function_name(Sema *sema, Location location)
{
    const Declaration *function = sema->function.definition.declaration;
    if (!function)
        warning_at(sema->context, WARNING_OTHER, location, "'__func__' is used outside a function");
    Expression *string =
        string_node(sema, function ? function->name->text : "", range_at(location));
    string->type = qualified_type(sema, string->type, QUALIFIER_CONST);
    return string;
}

static Expression *dereference_node(Sema *sema, Expression *pointer, Location location)
{
    const CType *type = pointer->type->base;
    Expression *result = unary_node(sema, EXPRESSION_DEREFERENCE, type, pointer);
    result->location = location;
    result->is_lvalue = type->kind != CTYPE_FUNCTION;
    return result;
}

Expression *check_dereference(Sema *sema, Expression *pointer, Location location)
{
    pointer = value_of(sema, pointer);
    if (pointer->type->kind != CTYPE_POINTER)
        return reject(sema, pointer, "only a pointer can be dereferenced, but this has type %s",
                      quoted_type(sema, pointer->type));
    Expression *result = dereference_node(sema, pointer, location);
    result->begin = location;
    return result;
}

Declaration *designated_variable(const Expression *designator)
{
    while (designator->kind == EXPRESSION_MEMBER || designator->kind == EXPRESSION_ELEMENT)
        designator = designator->operand;
    bool is_whole =
        designator->kind == EXPRESSION_NAME || designator->kind == EXPRESSION_COMPOUND_LITERAL;
    return is_whole ? designator->declaration : NULL;
}

Expression *check_address(Sema *sema, Expression *designator, Location location)
{
    const CType *type = designator->type;
    if (!designator->is_lvalue && type->kind != CTYPE_FUNCTION)
        return reject(sema, designator, "cannot take the address of a temporary value of type %s",
                      quoted_type(sema, type));
    if (bit_field_of(designator))
        return reject(sema, designator, "cannot take the address of a bit-field");
    check_addressable(sema, designator);
    Expression *result = unary_node(sema, EXPRESSION_ADDRESS, pointer_type(sema, type), designator);
    result->location = result->begin = location;
    return result;
}

void take_address(const Expression *designator)
{
    Declaration *variable = designated_variable(designator);
    if (variable)
        variable->is_address_taken = true;
}

void check_addressable(Sema *sema, const Expression *designator)
{
    const Declaration *variable = designated_variable(designator);
    if (variable && variable->is_register)
        reject(sema, designator, "cannot take the address of register variable '%s'",
               variable->name->text);
    take_address(designator);
}

static Expression *element_node(Sema *sema, Expression *whole, Expression *index)
{
    const CType *type = qualified_type(sema, whole->type->base, whole->type->qualifiers);
    Expression *element = unary_node(sema, EXPRESSION_ELEMENT, type, whole);
    element->index = adopt(sema, element, convert_to(sema, index, sema->types.ptrdiff));
    element->is_lvalue = whole->is_lvalue;
    return element;
}

Expression *check_subscript(Sema *sema, Expression *base, Expression *index, Location closing)
{
    SourceRange range = {base->begin, closing};
    bool is_vector = base->type->kind == CTYPE_VECTOR;
    /* GNU C lets an array in a register variable be subscripted. */
    Declaration *variable = base->type->kind == CTYPE_ARRAY ? designated_variable(base) : NULL;
    if (variable)
        variable->is_register = false;
    base = is_vector ? base : value_of(sema, base);
    index = value_of(sema, index);
    if (is_erroneous(base) || is_erroneous(index))
        return error_node(sema, range);
    if (index->type->kind == CTYPE_POINTER && ctype_is_integer(base->type))
        SWAP(base, index);
    if (!is_vector && base->type->kind != CTYPE_POINTER)
        return reject(sema, base,
                      "only an array or a pointer can be subscripted, but this has type %s",
                      quoted_type(sema, base->type));
    if (!ctype_is_integer(index->type))
        return reject(sema, index, "a subscript must be an integer, but this has type %s",
                      quoted_type(sema, index->type));
    if (is_vector)
        return spanning(element_node(sema, base, index), range);
    if (base->type->base->kind == CTYPE_FUNCTION)
        return reject(sema, base, "a function cannot be subscripted; a call is written with '()'");
    Expression *address = type_binary(sema, OPERATOR_ADD, base, index, range.first);
    if (is_erroneous(address))
        return address;
    address->is_implicit = true;
    return spanning(dereference_node(sema, address, range.first), range);
}

static Expression *member_node(Sema *sema, Expression *record, const Member *member)
{
    unsigned inherited = record->type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE);
    const CType *type = inherited ? qualified_type(sema, member->type, inherited) : member->type;
    Expression *result = unary_node(sema, EXPRESSION_MEMBER, type, record);
    result->member = member;
    result->is_lvalue = record->is_lvalue;
    return result;
}

static bool points_to_record(const CType *type)
{
    return (type->kind == CTYPE_POINTER || type->kind == CTYPE_ARRAY) &&
           ctype_is_record(type->base);
}

/* The record that `.` or `->` selects from. With the wrong one of the two, carries on as if the
 * other had been written. */
static Expression *selected_record(Sema *sema, Expression *operand, Token selector)
{
    const CType *type = operand->type;
    bool is_arrow = selector.kind == TOKEN_ARROW, needs_arrow = points_to_record(type);
    if (!needs_arrow && !ctype_is_record(type))
        return reject(sema, operand, "'%s' needs %s struct or union, but this has type %s",
                      is_arrow ? "->" : ".", is_arrow ? "a pointer to a" : "a",
                      quoted_type(sema, type));
    if (needs_arrow != is_arrow) {
        highlight(sema->context, range_of(operand));
        suggest(sema->context, needs_arrow ? "->" : ".");
        error_at(sema->context, selector.location, "%s is %s pointer; did you mean '%s'?",
                 quoted_type(sema, decayed_type(sema, type)), needs_arrow ? "a" : "not a",
                 needs_arrow ? "->" : ".");
    }
    return needs_arrow ? dereference_node(sema, value_of(sema, operand), selector.location)
                       : operand;
}

Expression *check_member(Sema *sema, Expression *record, Token selector, Token name)
{
    SourceRange range = {record->begin, name.location};
    record = selected_record(sema, record, selector);
    if (is_erroneous(record) || !check_has_member(sema, record->type, name.name, name.location))
        return error_node(sema, range);

    /* A member of an anonymous member is reached one step at a time. */
    do {
        record = member_node(sema, record, find_member(sema, record->type->tag, name.name));
    } while (!record->member->name);
    record->location = name.location;
    return is_erroneous(record) ? error_node(sema, range) : spanning(record, range);
}

Expression *check_complex_part(Sema *sema, Expression *operand, unsigned index, Location location)
{
    SourceRange range = {location, operand->end};
    if (!ctype_is_arithmetic(operand->type))
        return reject(sema, operand, "%s has no real and imaginary parts",
                      quoted_type(sema, operand->type));
    Expression *number = integer_node(sema, sema->types.ptrdiff, index, range);
    if (operand->type->kind == CTYPE_COMPLEX)
        return spanning(element_node(sema, operand, number), range);
    if (index == 0)
        return operand;
    Expression *zero = convert_to(sema, integer_node(sema, number->type, 0, range), operand->type);
    Expression *value = value_of(sema, operand);
    return sequence(sema, value->has_side_effects ? value : NULL, zero);
}

static void reject_read_only(Sema *sema, const Expression *target)
{
    const char *type = quoted_type(sema, target->type);
    if (target->kind == EXPRESSION_NAME) {
        const char *name = target->declaration->name->text;
        reject(sema, target, "cannot assign to '%s', which has the read-only type %s", name, type);
        note_declaration(sema, target->declaration);
    } else {
        reject(sema, target, "cannot assign to an object of the read-only type %s", type);
    }
}

bool check_modifiable(Sema *sema, Expression *target)
{
    const CType *type = target->type;
    if (type->kind == CTYPE_ARRAY) {
        reject(sema, target, "cannot assign to an array (of type %s); %s", quoted_type(sema, type),
               type->base->kind == CTYPE_CHAR ? "copy a string with strcpy"
                                              : "assign its elements, or use memcpy");
    } else if (!target->is_lvalue) {
        reject(sema, target, "cannot assign to this expression, which is not an lvalue");
    } else if (is_stack_pointer(target)) {
        reject(sema, target, "assigning to the stack pointer is not supported");
    } else if (!ctype_is_complete(type)) {
        reject(sema, target, "cannot assign to an object of incomplete type %s",
               quoted_type(sema, type));
    } else if (type->qualifiers & QUALIFIER_CONST) {
        reject_read_only(sema, target);
    } else if (ctype_is_record(type) && type->tag->has_const_member) {
        reject(sema, target, "cannot assign to %s, which has a read-only member",
               quoted_type(sema, type));
    } else {
        Declaration *variable = designated_variable(target);
        if (variable)
            variable->is_assigned = true;
        return true;
    }
    return false;
}
