/* Expanding directives: what the files that do it share. Those that are named `expand_` write a
 * whole construct; the others write a part at the writer's place. */
#pragma once

#include "frontend/parallel/expand/writer.h"

/* ---- expand.c ---- */

/* Expands the directives in `statement`, outermost first, unless there have been errors. */
void expand_directives(Sema *sema, Statement *statement);

/* Writes a part of the program, and expands the directives in it. */
void write_body(Writer *writer, Statement *body);

/* The value of a clause, converted; or `absent`. */
Expression *clause_value(Writer *writer, ClauseKind kind, CTypeKind type, int64_t absent);

/* The `if` clause for `construct` as a _Bool, or true. */
Expression *if_clause(Writer *writer, Construct construct);

/* ---- region.c ---- */

/* A PRIMITIVE_REGION that is being written. */
typedef struct OpenRegion {
    Mark after;
    Statement *statement;
    Scope *inside;
} OpenRegion;

/* `inside` is the scope of the variables that are private to the region. */
OpenRegion begin_region(Writer *writer, Primitive region, Scope *inside,
                        Expression *const *arguments);

/* Gives the open region another input. */
Expression *add_input(Writer *writer, const OpenRegion *region, const CType *type);
void end_region(Writer *writer, const OpenRegion *region);

/* ---- span.c ---- */

/* What is computed of one loop before it runs. */
typedef struct Span {
    Expression *first, *step, *count;
    Expression *stride; /* what each iteration adds, modulo the range of its unsigned type */
} Span;

/* Evaluates the bounds and the step. */
Span measure_loop(Writer *writer, const LoopForm *form);

/* Gives the loop's variable its value in iteration `number`. */
void write_position(Writer *writer, const LoopForm *form, const Span *span, Expression *number);

/* What the loop's step makes of `value`. */
Expression *make_next(Writer *writer, const LoopForm *form, Expression *value, Expression *step);

/* ---- iteration.c ---- */

/* The iterations of a directive's loops, numbered from zero as if they were one loop. */
typedef struct Nest {
    Span *spans; /* of a triangular nest, only the first */
    Expression *count;
    bool is_triangular; /* an inner loop's bounds depend on an outer loop's variable */
    bool is_independent;
    bool is_checked; /* for races, by the mark `checked_as`; `parallel for` needs none */
    ParallelRegion checked_as;
    Expression *row, *row_start; /* where in a triangular nest a thread last was */
} Nest;

/* Evaluates the bounds, if the directive has loops. */
void measure_nest(Writer *writer, Nest *nest);

/* Prepares one thread to run chunks. */
void begin_nest(Writer *writer, Nest *nest);

/* Runs the iterations from `begin` up to `end`, at least one. A nest has one such place. Afterwards
 * the innermost loop's variable is a step ahead. */
void write_chunk(Writer *writer, const Nest *nest, Expression *begin, Expression *end);

/* ---- reduction.c ---- */

/* The value that a reduction of a built-in kind starts from. */
Expression *make_identity(Writer *writer, ReductionKind kind, const CType *type);

/* Adds `source` to the reduction in `target`. Integer sums and products wrap. */
void write_combination(Writer *writer, ReductionKind kind, Expression *target, Expression *source);

/* ---- privates.c: OpenMP's private variables ---- */

typedef struct PrivateCopy {
    Declaration *original, *copy;
    Expression *source; /* what a firstprivate copy is made from */

    /* Of a reduction: the elements of the two, and how many they are. */
    Expression *original_elements, *private_elements, *count;
    const CType *element;

    Expression *linear_start, *linear_step;
} PrivateCopy;

typedef Vector(PrivateCopy) Privates;

/* Lists what the directive makes private, and replaces the variables of its loops already. */
Privates plan_privates(Writer *writer);

/* Makes and initializes the copies, and lets the body use them. They last until the writer goes
 * back to an earlier mark. */
void write_privates(Writer *writer, Privates *privates);

/* Runs a chunk of the nest, with the `linear` and `lastprivate` variables. */
void write_private_chunk(Writer *writer, const Privates *privates, const Nest *nest,
                         Expression *begin, Expression *end);
void write_last_values(Writer *writer, const Privates *privates);

/* Adds the private reductions to their originals. */
void write_merges(Writer *writer, const Privates *privates);

/* ---- atomic.c ---- */

void expand_atomic(Writer *writer);
Ordering ordering_of(const Directive *directive, Ordering unspecified);

/* Whether an object of `type` can be updated without a lock. */
bool is_lock_free(const CType *type);

/* Between this and going back, change `*value`, which is then stored in `object` atomically. */
Mark write_atomic_update(Writer *writer, Expression *object, Ordering ordering, Expression **value);

/* ---- synchronization.c ---- */

/* Calls `name`, or in a region that can be cancelled its variant that says whether it was. */
void write_barrier(Writer *writer, const char *name);

void expand_critical(Writer *writer);
void expand_ordered(Writer *writer);
void expand_taskgroup(Writer *writer);
void expand_cancel(Writer *writer);
void expand_flush(Writer *writer);

/* ---- worksharing.c, task.c and parallel_for.c ---- */

/* These take what was computed before the enclosing region, if the directive opens one. */
void expand_loop(Writer *writer, Privates *privates, Nest *nest);
void expand_sections(Writer *writer, Privates *privates);
void expand_taskloop(Writer *writer, Privates *privates, Nest *nest);

void expand_single(Writer *writer, Privates *privates);
void expand_task(Writer *writer, Privates *privates);
void expand_taskwait(Writer *writer);
void expand_parallel_for(Writer *writer);

/* Adds a `firstprivate` clause for each variable that a task copies without being told to. */
void add_implicit_firstprivates(Writer *writer);
