/* Blocks, choices and loops (C17 6.8).
 *
 * A statement that holds others is entered when it starts, and stays on `function.enclosing`
 * until leave_statement, or a finish_ function, leaves it. */
#pragma once

#include "frontend/sema/syntax.h"

Statement *new_statement(Sema *sema, StatementKind kind, Location location);

/* Opens a scope for names. */
Statement *enter_statement(Sema *sema, StatementKind kind, Location location);

/* Also gives the statement a Scope for variables. */
Statement *enter_scoped_statement(Sema *sema, StatementKind kind, Location location);

/* Leaves the innermost statement, and returns it. */
Statement *leave_statement(Sema *sema, Location end);

/* From here `break`, and in a loop `continue`, refer to the innermost statement; or no longer. */
void begin_body(Sema *sema);
void end_body(Sema *sema);

/* `expression` is a value that the source does not spell as a statement. */
Statement *evaluation_statement(Sema *sema, Expression *expression);
Statement *check_expression_statement(Sema *sema, Expression *expression, Location end);
Statement *check_return(Sema *sema, Expression *value, Location location);

/* Makes one statement of `labels` and the one that follows them. */
Statement *labelled_statement(Sema *sema, StatementList labels, Statement *statement);

/* Only `unused` has an effect, on the latest label. */
Statement *attributed_statement(Sema *sema, const Attribute *attributes, Statement *statement);

Statement *finish_block(Sema *sema, StatementList statements, Location closing_brace);
Statement *finish_if(Sema *sema, Expression *condition, Statement *body, Statement *otherwise,
                     Location end);

/* `condition` may be NULL in a `for`. */
Statement *finish_loop(Sema *sema, Expression *condition, Statement *body, Location end);

/* After the parenthesis of a `for`. Either may be NULL. */
void set_for_clauses(Sema *sema, Statement *initial, Expression *step);

/* `({ ... })`. A last statement that is an expression gives the value. */
Statement *begin_statement_expression(Sema *sema, Location location);
Expression *finish_statement_expression(Sema *sema, StatementList statements, SourceRange range);

/* `kind` is STATEMENT_PARALLEL_FOR or STATEMENT_DIRECTIVE. */
Statement *begin_parallel_statement(Sema *sema, StatementKind kind, Location location);
Statement *begin_directive_statement(Sema *sema, const TokenList *tokens);

/* For both kinds. `body` is NULL for a directive that stands alone. */
Statement *finish_directive_statement(Sema *sema, Statement *statement, Statement *body);
