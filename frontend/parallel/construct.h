/* A parallel construct as it was written, and questions about it. */
#pragma once

#include "frontend/parallel/primitive.h"

/* A directive is a set of these: several for a combined one such as `parallel for simd`. */
typedef enum Construct {
    CONSTRUCT_PARALLEL = 1 << 0,
    CONSTRUCT_FOR = 1 << 1,
    CONSTRUCT_SIMD = 1 << 2,
    CONSTRUCT_SECTIONS = 1 << 3,
    CONSTRUCT_SECTION = 1 << 4,
    CONSTRUCT_SINGLE = 1 << 5,
    CONSTRUCT_MASTER = 1 << 6,
    CONSTRUCT_MASKED = 1 << 7,
    CONSTRUCT_CRITICAL = 1 << 8,
    CONSTRUCT_ORDERED = 1 << 9,
    CONSTRUCT_ATOMIC = 1 << 10,
    CONSTRUCT_TASK = 1 << 11,
    CONSTRUCT_TASKLOOP = 1 << 12,
    CONSTRUCT_TASKGROUP = 1 << 13,
    CONSTRUCT_BARRIER = 1 << 14,
    CONSTRUCT_FLUSH = 1 << 15,
    CONSTRUCT_TASKWAIT = 1 << 16,
    CONSTRUCT_TASKYIELD = 1 << 17,
    CONSTRUCT_CANCEL = 1 << 18,
    CONSTRUCT_CANCELLATION_POINT = 1 << 19,
    CONSTRUCT_THREADPRIVATE = 1 << 20,
    CONSTRUCT_DECLARE_REDUCTION = 1 << 21,
    CONSTRUCT_PARALLEL_FOR = 1 << 22, /* Mini-C's statement */

    CONSTRUCTS_WITH_LOOP = CONSTRUCT_FOR | CONSTRUCT_SIMD | CONSTRUCT_TASKLOOP,
    CONSTRUCTS_SHARING_WORK = CONSTRUCT_FOR | CONSTRUCT_SECTIONS | CONSTRUCT_SINGLE,
    CONSTRUCTS_MAKING_TASKS = CONSTRUCT_TASK | CONSTRUCT_TASKLOOP,
    CONSTRUCTS_DECLARING = CONSTRUCT_THREADPRIVATE | CONSTRUCT_DECLARE_REDUCTION,
    CONSTRUCTS_STANDING_ALONE = CONSTRUCT_BARRIER | CONSTRUCT_FLUSH | CONSTRUCT_TASKWAIT |
                                CONSTRUCT_TASKYIELD | CONSTRUCT_CANCEL |
                                CONSTRUCT_CANCELLATION_POINT | CONSTRUCTS_DECLARING,
} Construct;

typedef enum ClauseKind {
#define CLAUSE(identifier, ...) CLAUSE_##identifier,
#include "frontend/parallel/clauses.def"
#undef CLAUSE
    CLAUSE_KIND_COUNT
} ClauseKind;

static inline bool makes_private(ClauseKind kind)
{
    return kind <= CLAUSE_LINEAR;
}

typedef enum ReductionKind {
    REDUCTION_NONE,
    REDUCTION_SUM,
    REDUCTION_PRODUCT,
    REDUCTION_AND,
    REDUCTION_OR,
    REDUCTION_XOR,
    REDUCTION_LOGICAL_AND,
    REDUCTION_LOGICAL_OR,
    REDUCTION_MINIMUM,
    REDUCTION_MAXIMUM,
    REDUCTION_DECLARED,
} ReductionKind;

static inline bool is_selection(ReductionKind kind)
{
    return kind == REDUCTION_MINIMUM || kind == REDUCTION_MAXIMUM;
}

/* An expression of `declare reduction`, over two variables that stand for its operands. */
typedef struct Formula {
    Expression *expression;
    Declaration *target, *source; /* omp_out and omp_in, or omp_priv and omp_orig */
} Formula;

/* The words that clauses take, in the order of their tables in read/clause.c. */
typedef enum Default {
    DEFAULT_SHARED,
    DEFAULT_NONE,
    DEFAULT_PRIVATE,
    DEFAULT_FIRSTPRIVATE
} Default;
typedef enum Dependence { DEPEND_IN, DEPEND_OUT, DEPEND_INOUT, DEPEND_MUTEXINOUTSET } Dependence;
typedef enum Schedule {
    SCHEDULE_STATIC,
    SCHEDULE_DYNAMIC,
    SCHEDULE_GUIDED,
    SCHEDULE_RUNTIME,
    SCHEDULE_AUTO,
} Schedule;

/* A clause with a list becomes one Clause for each item. */
typedef struct Clause {
    ClauseKind kind;
    Location location;
    Declaration *variable;
    Expression *value;  /* the argument; the address in `depend`; where an array section starts */
    Expression *length; /* of an array section */
    uint32_t choice;    /* a Default, Dependence, Schedule or ReductionKind; for `if`, Constructs */
    bool is_strict;     /* a schedule is `monotonic`, or a number of tasks `strict` */
    Formula combiner, initializer; /* of a declared reduction; the second may be empty */
} Clause;

/* for (variable = first; variable relation limit; variable += step) */
typedef struct LoopForm {
    Statement *statement;
    Declaration *variable;
    Expression *sizes; /* computes those of the arrays that the variable points to; or NULL */
    Expression *first; /* of the variable's type */
    Expression *limit; /* of the type in which the two are compared */
    Expression *step;  /* an integer; subtracted if `is_decrement` */
    Operator relation;
    bool is_decrement;
} LoopForm;

struct Directive {
    unsigned constructs; /* Construct; zero if the directive is not understood */
    const char *spelling;
    Location location; /* of its name */
    Statement *statement;
    Directive *outer; /* the directive around this one in the same function, or NULL */
    Vector(Clause) clauses;
    const Name *name;    /* of a critical section */
    Construct cancelled; /* what a `cancel` or a cancellation point is for */
    bool is_cancellable; /* some `cancel` or cancellation point leaves it */
    bool is_erroneous;
    Vector(LoopForm) loops;       /* outermost first */
    Scope *outer_scope;           /* for what is computed before the construct, around its own */
    Scope *team_scope;            /* of what is private to each thread, if it opens a region */
    Label *work_end, *region_end; /* where cancellation leads */
};

/* The first such clause, or NULL. */
const Clause *find_clause(const Directive *directive, ClauseKind kind);
const Clause *find_listing(const Directive *directive, ClauseKind kind,
                           const Declaration *variable);

/* Whether some clause, or being a loop's variable, gives the construct its own `variable`. */
bool privatizes(const Directive *directive, const Declaration *variable);

/* For messages, with its quotes. */
const char *directive_title(Sema *sema, const Directive *directive);

/* What a `cancel` or a cancellation point leaves, or NULL if it is not directly inside that. */
Directive *cancelled_directive(const Directive *cancel);

/* Whether `variable` is declared in `scope` or one inside it. */
bool is_in_scope(const Declaration *variable, const Scope *scope);

/* Whether `variable` is automatic as well. */
bool is_local_to(const Declaration *variable, const Scope *scope);

/* The innermost directive from `directive` outwards that has one of `constructs`, or NULL. */
Directive *enclosing_directive(Directive *directive, unsigned constructs);

/* Whether all threads of the innermost region around `directive`, or of its own, see one
 * `variable`. Outside any region that holds only for static variables. */
bool is_shared_by_team(Directive *directive, const Declaration *variable);

static inline bool counts_upward(const LoopForm *form)
{
    return form->relation == OPERATOR_LESS || form->relation == OPERATOR_LESS_EQUAL;
}

/* The type of the elements at the bottom of an array; any other type itself. */
static inline const CType *innermost_element(const CType *type)
{
    while (type->kind == CTYPE_ARRAY)
        type = type->base;
    return type;
}
