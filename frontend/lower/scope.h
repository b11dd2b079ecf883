/* Variables and their lifetimes. */
#pragma once

#include "frontend/lower/lowering.h"

/* Makes slots for the variables of `source`, which may be null. */
void begin_scope(Lowering *lowering, OpenScope *scope, const Scope *source);

/* Runs the cleanups of the innermost scope and ends the lifetimes of its variables. */
void end_scope(Lowering *lowering);

/* What is in scope here, and what of that stays in scope after a jump to `label`. */
Nesting current_nesting(const Lowering *lowering);
Nesting nesting_at_label(const Lowering *lowering, const Label *label);

/* Does what end_scope does, before a jump, for all that does not stay in scope. */
void leave_scopes(Lowering *lowering, Nesting target);

/* Runs all but the outermost `kept` of the `cleanup` attributes in scope. */
void run_cleanups(Lowering *lowering, uint32_t kept);

/* Records that control can arrive here from just inside `outer`, or from anywhere if null. */
void note_sideways_entry(Lowering *lowering, const OpenScope *outer);

/* Allocates a variable-length array, initializes, and arms a cleanup. */
void lower_declaration(Lowering *lowering, const Declaration *variable);

/* As alloca does. `alignment` may be zero. */
Value allocate_on_stack(Lowering *lowering, Value size, uint32_t alignment);

/* Any variable, automatic or not. */
LValue variable_lvalue(Lowering *lowering, const Declaration *variable);

/* From now on `variable` means the object at `address`; with NO_VALUE, its own again. Returns
 * what was in force. */
Value rebind_variable(Lowering *lowering, const Declaration *variable, Value address);
