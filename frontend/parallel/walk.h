/* Visiting, comparing and rewriting the typed tree. */
#pragma once

#include "frontend/parallel/construct.h"
#include "frontend/parallel/designator.h"

/* The callbacks see each node before its parts, which they skip by returning false. Either may be
 * NULL. A walk with state embeds this as its first field. */
typedef struct Walker Walker;
struct Walker {
    bool (*visit_statement)(Walker *walker, Statement *statement);
    bool (*visit_expression)(Walker *walker, Expression *expression);
};

/* These accept NULL. A statement is walked without those that follow it. */
void walk_statement(Walker *walker, Statement *statement);
void walk_expression(Walker *walker, Expression *expression);
void walk_statement_parts(Walker *walker, Statement *statement);
void walk_expression_parts(Walker *walker, Expression *expression);

/* Without braces around a single statement, and empty statements beside it. */
Statement *sole_statement(Statement *statement);

static inline bool is_construct(const Statement *statement)
{
    return statement->kind == STATEMENT_DIRECTIVE || statement->kind == STATEMENT_PARALLEL_FOR;
}

/* With `=`, `op=`, `++` or `--`. */
static inline bool is_assignment(const Expression *expression)
{
    return expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_UPDATE;
}

/* Without any conversions, spelled or not. */
Expression *without_conversions(Expression *expression);

/* Whether the two are spelled alike, and assign nothing. They may call functions. */
bool are_same_expressions(const Expression *a, const Expression *b);

/* The first place where `variable` is named, or NULL. */
Expression *find_mention(Expression *expression, const Declaration *variable);

/* The first expression that assigns to `designator` or to what holds it, spelled alike; or NULL. */
Expression *find_write(Statement *statement, const Expression *designator);

/* The names of the variables from outside `scope` that `statement` uses, once for each variable.
 * What a directive within makes private does not count. */
ExpressionList find_free_variables(Arena *arena, Statement *statement, const Scope *scope);

/* Makes `statement` use other variables, in its directives too. `replacements` maps Declarations by
 * address. */
void replace_variables(Statement *statement, const Map *replacements);

/* Overwrites `expression` with `replacement`, but for its place in the source. */
void overwrite_expression(Expression *expression, const Expression *replacement);
