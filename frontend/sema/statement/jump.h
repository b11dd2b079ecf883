/* Labels, and the statements that jump. */
#pragma once

#include "frontend/sema/syntax.h"

/* A stretch of a function whose edges matter to a jump: the scope of a variably modified name or of
 * a variable with a cleanup, a statement expression, or a parallel construct. Barriers form a tree,
 * by nesting. Only that of a cleanup lets a jump in, and as in gcc the cleanup then still runs. */
struct Barrier {
    Barrier *outer;
    const Barrier *sealed; /* it or the nearest around it that lets no jump in, or NULL */
    uint32_t number, end;  /* it and those within it have the numbers from `number` up to `end` */
    uint32_t alloca_count; /* of the function, as it starts */
    Declaration *declaration; /* or NULL */
    const char *description;  /* of a statement */
    Location location;
};

/* These open a barrier, which ends with the innermost statement. */
void add_declaration_barrier(Sema *sema, Declaration *declaration);
void add_statement_barrier(Sema *sema, const char *description, Location location);

/* Ends the barriers inside `outer`, which may be NULL. */
void close_barriers(Sema *sema, const Barrier *outer);

/* Reports it if going from `from` to `to` passes into a barrier. */
void check_jump(Sema *sema, const Barrier *from, const Barrier *to, Location location);

/* `__label__`. */
void declare_local_label(Sema *sema, Token name);

/* `earlier` is what precedes the `__label__` in its block. */
void check_local_labels_come_first(Sema *sema, StatementList earlier, Location location);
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
