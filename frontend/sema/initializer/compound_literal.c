/* Compound literals (C17 6.5.2.5), and the parser's lists of initializers. */
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/initializer/initializer.h"
#include "frontend/sema/scope.h"

/* Static in an initializer at file scope. Elsewhere outside functions it is never evaluated. */
static Declaration *new_literal_object(Sema *sema, const CType *type, Location location)
{
    if (sema->tree != &sema->permanent)
        return new_temporary(sema, type, location);
    Declaration *object =
        new_declaration(sema, DECLARATION_VARIABLE, STORAGE_LOCAL_STATIC, NULL, type, location);
    object->is_defined = true;
    register_declaration(sema, object);
    return object;
}

static Expression *literal_node(Sema *sema, Declaration *object, SourceRange range)
{
    Expression *literal = name_node(sema, object, range);
    literal->kind = EXPRESSION_COMPOUND_LITERAL;
    for_each (item, &object->initializer->items)
        adopt(sema, literal, item->value);
    return literal;
}

Expression *check_compound_literal(Sema *sema, const TypeName *type,
                                   const InitializerSyntax *syntax, SourceRange range)
{
    if (type->type->is_variable_length) {
        error_at(sema->context, range.first, "a compound literal cannot have a variable size");
        return error_node(sema, range);
    }
    Declaration *object = new_literal_object(sema, type->type, range.first);
    check_initializer(sema, object, syntax);
    Expression *literal = literal_node(sema, object, range);
    if (is_erroneous(literal))
        return error_node(sema, range);
    if (!type->sizes)
        return literal;
    Expression *address = sequence(sema, type->sizes, check_address(sema, literal, range.first));
    return check_dereference(sema, address, range.first);
}

Expression *union_value(Sema *sema, const CType *type, const Member *member, Expression *value)
{
    /* Always automatic: a static initializer only copies its item. */
    Declaration *object = new_temporary(sema, type, value->begin);
    object->initializer = arena_new(sema->tree, Initializer);
    object->initializer->size = ctype_size(type);
    vector_push(sema->tree, &object->initializer->items,
                (InitializerItem){0, member->is_bit_field ? member : NULL, value});
    return value_of(sema, literal_node(sema, object, range_of(value)));
}

InitializerSyntax *new_initializer(Sema *sema, Expression *expression, InitializerSyntax *first,
                                   Location location)
{
    InitializerSyntax *syntax = arena_reserve(&sema->temporary, sizeof *syntax);
    *syntax = (InitializerSyntax){.location = location, .expression = expression, .first = first};
    return syntax;
}

Designator *new_designator(Sema *sema, const Name *name, Expression *first, Expression *last,
                           Location location)
{
    Designator *designator = arena_reserve(&sema->temporary, sizeof *designator);
    *designator = (Designator){.location = location, .name = name, .first = first, .last = last};
    return designator;
}
