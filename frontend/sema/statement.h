/* Statements (C17 6.8).
 *
 * A statement that holds others is entered when it starts, and stays on `function.enclosing`
 * until leave_statement, or a finish_ function, leaves it. */
#pragma once

#include "frontend/sema/syntax.h"

/* ---- Blocks, choices and loops (statement.c) ---- */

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
Statement *attributed_statement(Sema *sema, const Attribute *attributes, Statement *statement);

Statement *finish_block(Sema *sema, StatementList statements, Location closing_brace);
Statement *finish_if(Sema *sema, Expression *condition, Statement *body, Statement *otherwise,
                     Location end);

/* `condition` may be NULL in a `for`. */
Statement *finish_loop(Sema *sema, Expression *condition, Statement *body, Location end);
void set_for_clauses(Sema *sema, Statement *initial, Expression *step);

Statement *begin_statement_expression(Sema *sema, Location location);
Expression *finish_statement_expression(Sema *sema, StatementList statements, SourceRange range);

/* `kind` is STATEMENT_PARALLEL_FOR or STATEMENT_DIRECTIVE. */
Statement *begin_parallel_statement(Sema *sema, StatementKind kind, Location location);
Statement *begin_directive_statement(Sema *sema, const TokenList *tokens);

/* For both kinds. `body` is NULL for a directive that stands alone. */
Statement *finish_directive_statement(Sema *sema, Statement *statement, Statement *body);

/* ---- switch (switch.c) ---- */

void begin_switch_body(Sema *sema, Expression *value);
Statement *finish_switch(Sema *sema, Statement *body, Location end);

/* `high` is NULL unless it is a range. */
Statement *check_case(Sema *sema, Expression *low, Expression *high, Location location);
Statement *check_default(Sema *sema, Location location);

/* ---- Labels and jumps (jump.c) ---- */

/* What no jump may enter: the scope of a variably modified name or of a variable with a cleanup,
 * a statement expression, or a parallel construct. Barriers form a tree, by nesting. */
struct Barrier {
    Barrier *outer;
    uint32_t number, end; /* it and those within it have the numbers from `number` up to `end` */
    uint32_t local_count, alloca_count; /* of the function, as it starts */
    Declaration *declaration;           /* or NULL */
    const char *description;            /* of a statement */
    Location location;
};

void add_declaration_barrier(Sema *sema, Declaration *declaration);
void add_statement_barrier(Sema *sema, const char *description, Location location);

/* Ends the barriers inside `outer`, which may be NULL. */
void close_barriers(Sema *sema, const Barrier *outer);

/* Reports it if going from `from` to `to` passes into a barrier. */
void check_jump(Sema *sema, const Barrier *from, const Barrier *to, Location location);

void declare_local_label(Sema *sema, Token name);
Statement *define_label(Sema *sema, Token name);

/* For jumps that the compiler adds. The caller puts the label's statement into the current scope.
 */
Label *define_unnamed_label(Sema *sema, Location location);

/* The label, noted as the target of a jump from here. */
Label *jump_to_label(Sema *sema, Token name);
Statement *check_goto(Sema *sema, Token name, Location location);
Statement *check_computed_goto(Sema *sema, Expression *address, Location location);
Expression *check_label_address(Sema *sema, Token name, Location location);

/* `kind` is STATEMENT_BREAK or STATEMENT_CONTINUE. */
Statement *check_loop_exit(Sema *sema, StatementKind kind, Location location);

/* At the end of a function: every label is defined, and can be reached from its jumps. */
void check_jumps(Sema *sema);

/* ---- asm (assembly.c) ---- */

typedef struct AssemblyParts {
    AsmStatement *statement;
    unsigned section; /* how many colons have been read */
} AssemblyParts;

/* An operand, a clobber or a label. What it lacks is NULL. */
typedef struct AssemblyItem {
    const Name *name;
    const char *text;
    Expression *operand;
    Location location;
} AssemblyItem;

AssemblyParts *begin_assembly_parts(Sema *sema, const TokenList *text);
AssemblyItem *new_assembly_item(Sema *sema, const Name *name, const TokenList *text,
                                Expression *operand, Location location);
void add_assembly_item(Sema *sema, AssemblyParts *parts, const AssemblyItem *item);
Statement *finish_assembly_parts(Sema *sema, AssemblyParts *parts, bool is_volatile,
                                 Location location);
void add_file_scope_assembly(Sema *sema, const TokenList *text);

/* For `register T variable asm("name")`. */
void assign_register(Sema *sema, Declaration *variable, const Name *name);
