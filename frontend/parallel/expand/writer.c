/* Writing the statements that a directive expands to. */
#include "frontend/parallel/expand/writer.h"

#include "frontend/parallel/state.h"
#include "frontend/sema/expression/assignment.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/expression/query.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/statement/statement.h"

Expression *make_constant(Writer *writer, CTypeKind type, int64_t value)
{
    return integer_node(writer->sema, basic_type(writer->sema, type), value, writer_range(writer));
}

Expression *make_count(Writer *writer, uint64_t value)
{
    return integer_node(writer->sema, count_type(writer), value, writer_range(writer));
}

Expression *make_name(Writer *writer, Declaration *variable)
{
    return name_node(writer->sema, variable, writer_range(writer));
}

Expression *make_cast(Writer *writer, Expression *operand, const CType *type)
{
    return convert_to(writer->sema, value_of(writer->sema, operand),
                      unqualified_type(writer->sema, type));
}

Expression *make_binary(Writer *writer, Expression *left, Operator operation, Expression *right)
{
    Sema *sema = writer->sema;
    return fold(type_binary(sema, operation, value_of(sema, left), value_of(sema, right),
                            writer->location));
}

Expression *make_choice(Writer *writer, Expression *condition, Expression *left, Expression *right)
{
    Sema *sema = writer->sema;
    left = value_of(sema, left);
    right = make_cast(writer, right, left->type);
    if (condition->kind == EXPRESSION_INTEGER)
        return condition->integer ? left : right;
    Expression *choice = binary_node(sema, EXPRESSION_CONDITIONAL, left->type, left, right);
    choice->condition = adopt(sema, choice, value_of(sema, condition));
    return choice;
}

Expression *make_minimum(Writer *writer, Expression *left, Expression *right)
{
    return make_choice(writer, make_less(writer, left, right), left, right);
}

Expression *make_not(Writer *writer, Expression *condition)
{
    Sema *sema = writer->sema;
    return fold(
        unary_node(sema, EXPRESSION_NOT, basic_type(sema, CTYPE_INT), value_of(sema, condition)));
}

Expression *make_address(Writer *writer, Expression *designator)
{
    Sema *sema = writer->sema;
    take_address(designator);
    return unary_node(sema, EXPRESSION_ADDRESS, pointer_type(sema, designator->type), designator);
}

Expression *make_assignment(Writer *writer, Expression *target, Expression *value)
{
    return assignment_node(writer->sema, target, make_cast(writer, value, target->type));
}

Expression *make_size(Writer *writer, const CType *type)
{
    return size_node(writer->sema, type, writer_range(writer));
}

Expression *make_element(Writer *writer, Expression *address, const CType *type, Expression *index)
{
    Expression *pointer = make_cast(writer, address, pointer_type(writer->sema, type));
    if (index)
        pointer = make_sum(writer, pointer, index);
    Expression *element = unary_node(writer->sema, EXPRESSION_DEREFERENCE, type, pointer);
    element->is_lvalue = true;
    return element;
}

/* The external `name`, apart from any that the program declares. Its type is NULL at first. */
static Declaration *runtime_entity(Writer *writer, DeclarationKind kind, const char *text)
{
    Sema *sema = writer->sema;
    const Name *name = intern_string(&sema->context->names, text);
    MapValue *place =
        map_place(&sema->permanent, &parallel_state(sema)->runtime_entities, name->index);
    if (!place->pointer) {
        Declaration *entity =
            new_declaration(sema, kind, STORAGE_EXTERNAL, name, NULL, writer->location);
        entity->is_implicit = true;
        register_declaration(sema, entity);
        place->pointer = entity;
    }
    return place->pointer;
}

static const CType *type_of_call(Sema *sema, CTypeKind result, const ExpressionList *arguments)
{
    const CType **parameters = arena_array(&sema->temporary, const CType *, arguments->count);
    for (uint32_t i = 0; i < arguments->count; i++) {
        const CType *type = arguments->items[i]->type;
        parameters[i] = type->kind == CTYPE_POINTER ? sema->types.void_pointer : type;
    }
    const CType *result_type =
        result == CTYPE_POINTER ? sema->types.void_pointer : basic_type(sema, result);
    return function_type(sema, result_type, parameters, arguments->count, false);
}

Expression *make_call_with(Writer *writer, CTypeKind result, const char *name,
                           Expression *const *arguments)
{
    Sema *sema = writer->sema;
    ExpressionList values = {0};
    for (; *arguments; arguments++)
        vector_push(sema->tree, &values, value_of(sema, *arguments));
    Declaration *function = runtime_entity(writer, DECLARATION_FUNCTION, name);
    if (!function->type)
        function->type = type_of_call(sema, result, &values);

    Expression *call =
        new_expression(sema, EXPRESSION_CALL, function->type->base, writer_range(writer));
    call->has_side_effects = true;
    call->call.callee = value_of(sema, make_name(writer, function));
    call->call.arguments = values.items;
    call->call.count = values.count;
    for (uint32_t i = 0; i < values.count; i++)
        values.items[i] = make_cast(writer, values.items[i], function->type->parameters[i]);
    return call;
}

Expression *make_common_word(Writer *writer, const char *name)
{
    Declaration *word = runtime_entity(writer, DECLARATION_VARIABLE, name);
    word->type = writer->sema->types.void_pointer;
    word->is_defined = true;
    word->attributes |= ATTRIBUTE_COMMON;
    return make_name(writer, word);
}

Expression *make_variable(Writer *writer, const CType *type)
{
    Declaration *variable =
        new_temporary(writer->sema, unqualified_type(writer->sema, type), writer->location);
    variable->is_assigned = true;
    return make_name(writer, variable);
}

Declaration *make_stand_in(Writer *writer, const Declaration *original, const CType *type,
                           bool is_placed)
{
    Sema *sema = writer->sema;
    Declaration *variable = new_declaration(sema, DECLARATION_VARIABLE, STORAGE_AUTOMATIC,
                                            original->name, type, original->location);
    variable->is_implicit = variable->is_defined = variable->is_assigned = true;
    variable->is_address_taken = original->is_address_taken;
    if (type == original->type)
        variable->alignment = original->alignment;
    register_declaration(sema, variable);
    if (is_placed)
        sema->function.scope->variables.count--;
    return variable;
}

Expression *write_variable(Writer *writer, Expression *value)
{
    value = value_of(writer->sema, value);
    Expression *variable = make_variable(writer, value->type);
    write_assignment(writer, variable, value);
    return variable;
}

Expression *write_once(Writer *writer, Expression *value)
{
    return value->kind == EXPRESSION_INTEGER ? value : write_variable(writer, value);
}

void go_back(Writer *writer, Mark mark)
{
    writer->next = mark.next;
    writer->sema->function.scope = mark.scope;
}

static Mark current_mark(const Writer *writer)
{
    return (Mark){writer->next, writer->sema->function.scope};
}

void write_statement(Writer *writer, Statement *statement)
{
    *writer->next = statement;
    writer->next = &statement->next;
    statement->next = NULL;
}

static Statement *make_statement(Writer *writer, StatementKind kind, Expression *expression)
{
    Statement *statement = arena_new(writer->sema->tree, Statement);
    statement->kind = kind;
    statement->location = statement->end = writer->location;
    statement->expression = expression ? value_of(writer->sema, expression) : NULL;
    return statement;
}

void write_expression(Writer *writer, Expression *expression)
{
    write_statement(writer, make_statement(writer, STATEMENT_EXPRESSION, expression));
}

void write_assignment(Writer *writer, Expression *target, Expression *value)
{
    write_expression(writer, make_assignment(writer, target, value));
}

void write_increment(Writer *writer, Expression *target, Expression *amount)
{
    write_assignment(writer, target, make_sum(writer, target, amount));
}

void write_copy(Writer *writer, Expression *target, Expression *source)
{
    if (target->type->kind == CTYPE_ARRAY)
        write_expression(writer, make_call(writer, CTYPE_POINTER, "memcpy", target, source,
                                           make_size(writer, target->type)));
    else
        write_assignment(writer, target, source);
}

/* Makes a new block the statement at `*place`, and goes on in it. */
static void enter_block(Writer *writer, Statement **place, Scope *scope)
{
    *place = make_statement(writer, STATEMENT_BLOCK, NULL);
    (*place)->scope = scope;
    writer->next = &(*place)->body;
    if (scope)
        writer->sema->function.scope = scope;
}

static Mark write_around_block(Writer *writer, Statement *statement)
{
    write_statement(writer, statement);
    Mark after = current_mark(writer);
    enter_block(writer, &statement->body, NULL);
    return after;
}

Mark write_block(Writer *writer, Scope *scope)
{
    Statement **place = writer->next;
    Scope *outer = writer->sema->function.scope;
    enter_block(writer, place, scope);
    return (Mark){&(*place)->next, outer};
}

Mark write_if(Writer *writer, Expression *condition)
{
    return write_around_block(writer, make_statement(writer, STATEMENT_IF, condition));
}

void write_else(Writer *writer, Mark after_if)
{
    Statement *statement = (Statement *)((char *)after_if.next - offsetof(Statement, next));
    enter_block(writer, &statement->otherwise, NULL);
}

Mark write_hints(Writer *writer, unsigned hints)
{
    return write_primitive(writer, (Primitive){PRIMITIVE_HINTS, .loop_hints = hints},
                           (Expression *[]){NULL});
}

static Mark write_for(Writer *writer, Expression *condition, Expression *step)
{
    Statement *loop = make_statement(writer, STATEMENT_FOR, condition);
    loop->step = step;
    return write_around_block(writer, loop);
}

Mark write_loop(Writer *writer, Expression *condition, Expression *step)
{
    Mark after = write_hints(writer, LOOP_NO_VECTORIZE | LOOP_NO_UNROLL);
    write_for(writer, condition, step);
    return after;
}

Mark write_count_loop(Writer *writer, Expression *count, Expression **index)
{
    *index = make_count(writer, 0);
    if (count->kind == EXPRESSION_INTEGER && count->integer == 1)
        return write_block(writer, NULL);
    Expression *counter = *index = write_variable(writer, *index);
    return write_for(writer, make_less(writer, counter, count), make_step(writer, counter));
}

void write_label(Writer *writer, Label *label)
{
    write_statement(writer, label->statement);
}

void write_goto(Writer *writer, Label *label)
{
    Statement *jump = make_statement(writer, STATEMENT_GOTO, NULL);
    jump->label = label;
    write_statement(writer, jump);
}

Mark write_primitive(Writer *writer, Primitive primitive, Expression *const *arguments)
{
    Sema *sema = writer->sema;
    for (; *arguments; arguments++)
        vector_push(sema->tree, &primitive.arguments, value_of(sema, *arguments));
    Statement *statement = make_statement(writer, STATEMENT_PRIMITIVE, NULL);
    statement->primitive = arena_copy(sema->tree, &primitive, sizeof primitive);
    statement->scope = sema->function.scope;
    return write_around_block(writer, statement);
}

static void write_storage(Writer *writer, PrimitiveKind kind, Declaration *variable,
                          Expression *argument)
{
    Primitive primitive = {.kind = kind};
    vector_push(writer->sema->tree, &primitive.variables, variable);
    write_primitive(writer, primitive, (Expression *[]){argument, NULL});
}

void write_placement(Writer *writer, Declaration *variable, Expression *address)
{
    write_storage(writer, PRIMITIVE_PLACEMENT, variable, address);
}

void write_allocation(Writer *writer, Declaration *variable, Expression *size)
{
    write_storage(writer, PRIMITIVE_ALLOCATION, variable,
                  make_cast(writer, size, count_type(writer)));
}

Expression *write_buffer(Writer *writer, Expression *size, uint32_t alignment)
{
    const CType *byte = basic_type(writer->sema, CTYPE_CHAR);
    Declaration model = {.type = byte, .alignment = alignment, .location = writer->location};
    Declaration *first_byte = make_stand_in(writer, &model, byte, true);
    write_allocation(writer, first_byte, size);
    return make_address(writer, make_name(writer, first_byte));
}
