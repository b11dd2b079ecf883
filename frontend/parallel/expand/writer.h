/* Writing the statements that a directive expands to.
 *
 *     Mark outside = write_if(writer, condition);
 *     write_assignment(writer, target, value);
 *     go_back(writer, outside);
 *
 * A function that returns a Mark leaves the writer inside the new statement. Operands may be
 * designators or values. Written code is never rewritten, so it may use one node many times. */
#pragma once

#include "frontend/parallel/construct.h"
#include "frontend/sema/type/derive.h"

/* A place to write at. */
typedef struct Mark {
    Statement **next;
    Scope *scope; /* for new variables */
} Mark;

typedef struct Writer {
    Sema *sema;
    Directive *directive;
    Location location;
    Statement **next;
} Writer;

/* ---- Expressions ---- */

static inline SourceRange writer_range(const Writer *writer)
{
    return (SourceRange){writer->location, writer->location};
}

/* The type of counts, positions and sizes. */
static inline const CType *count_type(const Writer *writer)
{
    return writer->sema->types.size;
}

Expression *make_constant(Writer *writer, CTypeKind type, int64_t value);
Expression *make_count(Writer *writer, uint64_t value);
Expression *make_name(Writer *writer, Declaration *variable);
Expression *make_cast(Writer *writer, Expression *operand, const CType *type);
Expression *make_binary(Writer *writer, Expression *left, Operator operation, Expression *right);
Expression *make_choice(Writer *writer, Expression *condition, Expression *left, Expression *right);
Expression *make_minimum(Writer *writer, Expression *left, Expression *right);
Expression *make_not(Writer *writer, Expression *condition);
Expression *make_address(Writer *writer, Expression *designator);
Expression *make_assignment(Writer *writer, Expression *target, Expression *value);
Expression *make_size(Writer *writer, const CType *type);

static inline Expression *make_sum(Writer *writer, Expression *left, Expression *right)
{
    return make_binary(writer, left, OPERATOR_ADD, right);
}

static inline Expression *make_difference(Writer *writer, Expression *left, Expression *right)
{
    return make_binary(writer, left, OPERATOR_SUBTRACT, right);
}

static inline Expression *make_product(Writer *writer, Expression *left, Expression *right)
{
    return make_binary(writer, left, OPERATOR_MULTIPLY, right);
}

static inline Expression *make_quotient(Writer *writer, Expression *left, Expression *right)
{
    return make_binary(writer, left, OPERATOR_DIVIDE, right);
}

static inline Expression *make_less(Writer *writer, Expression *left, Expression *right)
{
    return make_binary(writer, left, OPERATOR_LESS, right);
}

/* counter += 1 */
static inline Expression *make_step(Writer *writer, Expression *counter)
{
    return make_assignment(writer, counter, make_sum(writer, counter, make_count(writer, 1)));
}

/* `((type *)address)[index]`; `index` may be NULL. */
Expression *make_element(Writer *writer, Expression *address, const CType *type, Expression *index);

/* Calls an external function, whose type is taken from its first call. */
#define make_call(writer, result, name, ...) \
    make_call_with(writer, result, name, (Expression *[]){__VA_ARGS__ __VA_OPT__(, ) NULL})
Expression *make_call_with(Writer *writer, CTypeKind result, const char *name,
                           Expression *const *arguments);

/* A zeroed pointer that all files share under `name`. */
Expression *make_common_word(Writer *writer, const char *name);

/* ---- Variables ---- */

/* A new variable of the current scope, as a designator. */
Expression *make_variable(Writer *writer, const CType *type);

/* A variable that stands in for `original`, with its name. One that is `placed` has no storage but
 * what write_placement or write_allocation gives it. */
Declaration *make_stand_in(Writer *writer, const Declaration *original, const CType *type,
                           bool is_placed);

/* A new variable that is given `value` here. */
Expression *write_variable(Writer *writer, Expression *value);

/* The same, but a constant stands for itself. */
Expression *write_once(Writer *writer, Expression *value);

/* ---- Statements ---- */

void go_back(Writer *writer, Mark mark);

/* Appends a statement that is in no list. */
void write_statement(Writer *writer, Statement *statement);
void write_expression(Writer *writer, Expression *expression);
void write_assignment(Writer *writer, Expression *target, Expression *value);

/* target += amount */
void write_increment(Writer *writer, Expression *target, Expression *amount);

/* Assigns an object of any type, arrays too. */
void write_copy(Writer *writer, Expression *target, Expression *source);

#define write_call(writer, ...) write_expression(writer, make_call(writer, CTYPE_VOID, __VA_ARGS__))

/* `scope` may be NULL. */
Mark write_block(Writer *writer, Scope *scope);
Mark write_if(Writer *writer, Expression *condition);

/* Goes on in the `else` of the `if` that was written just before `after_if`. */
void write_else(Writer *writer, Mark after_if);

/* Gives LoopHints to the loop that is written next. */
Mark write_hints(Writer *writer, unsigned hints);

/* for (; condition; step), which only deals out work: the optimizer leaves it as it is, and makes
 * no remark on it. */
Mark write_loop(Writer *writer, Expression *condition, Expression *step);

/* A loop in which `*index` goes from 0 up to `count`. If that is the constant 1, no loop. */
Mark write_count_loop(Writer *writer, Expression *count, Expression **index);

void write_label(Writer *writer, Label *label);
void write_goto(Writer *writer, Label *label);

/* A primitive whose arguments end with NULL. The writer goes on inside it. */
Mark write_primitive(Writer *writer, Primitive primitive, Expression *const *arguments);

/* `variable` keeps its place until the writer goes back to an earlier mark. */
void write_placement(Writer *writer, Declaration *variable, Expression *address);
void write_allocation(Writer *writer, Declaration *variable, Expression *size);

/* The address of `size` new bytes of stack, which last as long. */
Expression *write_buffer(Writer *writer, Expression *size, uint32_t alignment);
