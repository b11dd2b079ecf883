/* Expanding directives into ordinary statements, calls of libgomp's ABI and primitives.
 *
 * A construct first replaces the variables that it makes private, and only then are those within
 * it expanded. So each finds out what is shared from where a variable is declared. */
#include "frontend/parallel/expand/expand.h"

#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression/node.h"
#include "support/text.h"

void write_body(Writer *writer, Statement *body)
{
    expand_directives(writer->sema, body);
    write_statement(writer, body);
}

Expression *clause_value(Writer *writer, ClauseKind kind, CTypeKind type, int64_t absent)
{
    const Clause *clause = find_clause(writer->directive, kind);
    return clause && clause->value
               ? make_cast(writer, clause->value, basic_type(writer->sema, type))
               : make_constant(writer, type, absent);
}

Expression *if_clause(Writer *writer, Construct construct)
{
    for_each (clause, &writer->directive->clauses)
        if (clause->kind == CLAUSE_IF && (clause->choice & construct))
            return make_cast(writer, clause->value, basic_type(writer->sema, CTYPE_BOOL));
    return make_constant(writer, CTYPE_BOOL, true);
}

/* The last of a directive's constructs, which is the one that has its private variables. */
static void expand_innermost(Writer *writer, Privates *privates, Nest *nest)
{
    const Directive *directive = writer->directive;
    unsigned constructs = directive->constructs;
    /* Leave out what is written around it, and `simd` where it only qualifies another loop. */
    constructs &= ~(CONSTRUCT_PARALLEL | CONSTRUCT_MASTER | CONSTRUCT_MASKED);
    switch (constructs == CONSTRUCT_SIMD ? constructs : constructs & ~CONSTRUCT_SIMD) {
    case CONSTRUCT_FOR:
    case CONSTRUCT_SIMD: expand_loop(writer, privates, nest); break;
    case CONSTRUCT_TASKLOOP: expand_taskloop(writer, privates, nest); break;
    case CONSTRUCT_SECTIONS: expand_sections(writer, privates); break;
    case CONSTRUCT_SINGLE: expand_single(writer, privates); break;
    case CONSTRUCT_TASK: expand_task(writer, privates); break;
    case CONSTRUCT_CRITICAL: expand_critical(writer); break;
    case CONSTRUCT_ORDERED: expand_ordered(writer); break;
    case CONSTRUCT_ATOMIC: expand_atomic(writer); break;
    case CONSTRUCT_TASKGROUP: expand_taskgroup(writer); break;
    case CONSTRUCT_BARRIER: write_barrier(writer, "GOMP_barrier"); break;
    case CONSTRUCT_FLUSH: expand_flush(writer); break;
    case CONSTRUCT_TASKWAIT: expand_taskwait(writer); break;
    case CONSTRUCT_TASKYIELD: write_call(writer, "GOMP_taskyield"); break;
    case CONSTRUCT_CANCEL:
    case CONSTRUCT_CANCELLATION_POINT: expand_cancel(writer); break;
    case CONSTRUCT_THREADPRIVATE:
    case CONSTRUCT_DECLARE_REDUCTION: break;
    default: write_body(writer, directive->statement->body);
    }
}

static void expand_masked(Writer *writer, Privates *privates, Nest *nest)
{
    if (!(writer->directive->constructs & (CONSTRUCT_MASTER | CONSTRUCT_MASKED))) {
        expand_innermost(writer, privates, nest);
        return;
    }
    Expression *thread = make_call(writer, CTYPE_INT, "omp_get_thread_num");
    Expression *filter = clause_value(writer, CLAUSE_FILTER, CTYPE_INT, 0);
    Mark after = write_if(writer, make_binary(writer, thread, OPERATOR_EQUAL, filter));
    expand_innermost(writer, privates, nest);
    go_back(writer, after);
}

/* The addresses of the leader's `copyin` variables, in the order of the clauses. */
static ExpressionList take_copyin_sources(Writer *writer)
{
    ExpressionList sources = {0};
    for_each (clause, &writer->directive->clauses)
        if (clause->kind == CLAUSE_COPYIN)
            vector_push(
                writer->sema->tree, &sources,
                write_variable(writer, make_address(writer, make_name(writer, clause->variable))));
    return sources;
}

static void write_copyin(Writer *writer, const ExpressionList *sources)
{
    if (!sources->count)
        return;
    Mark after = write_if(writer, make_call(writer, CTYPE_INT, "omp_get_thread_num"));
    Expression **source = sources->items;
    for_each (clause, &writer->directive->clauses)
        if (clause->kind == CLAUSE_COPYIN)
            write_copy(writer, make_name(writer, clause->variable),
                       make_element(writer, *source++, clause->variable->type, NULL));
    go_back(writer, after);
    write_call(writer, "GOMP_barrier"); /* the leader must not change them too soon */
}

typedef struct QuerySearch {
    Walker walker;
    bool is_found;
} QuerySearch;

static bool look_for_query(Walker *walker, Expression *expression)
{
    const Declaration *function =
        expression->kind == EXPRESSION_CALL ? called_function(expression->call.callee) : NULL;
    ((QuerySearch *)walker)->is_found |= function && starts_with(function->name->text, "omp_");
    return true;
}

/* As `i < omp_get_num_threads()` does. Other bounds are evaluated once, before the team starts. */
static bool bounds_depend_on_team(const Directive *directive)
{
    QuerySearch search = {{.visit_expression = look_for_query}, false};
    for_each (form, &directive->loops) {
        walk_expression(&search.walker, form->first);
        walk_expression(&search.walker, form->limit);
        walk_expression(&search.walker, form->step);
    }
    return search.is_found;
}

static void expand_parallel(Writer *writer, Privates *privates, Nest *nest)
{
    Directive *directive = writer->directive;
    if (!bounds_depend_on_team(directive))
        measure_nest(writer, nest);
    ExpressionList copyin_sources = take_copyin_sources(writer);
    Expression *threads = make_choice(writer, if_clause(writer, CONSTRUCT_PARALLEL),
                                      clause_value(writer, CLAUSE_NUM_THREADS, CTYPE_INT, 0),
                                      make_constant(writer, CTYPE_INT, 1));
    OpenRegion region = begin_region(writer, (Primitive){.region = {.kind = REGION_PARALLEL}},
                                     directive->team_scope, (Expression *[]){threads, NULL});
    write_copyin(writer, &copyin_sources);
    if (!nest->count)
        measure_nest(writer, nest);
    bool has_privates = !(directive->constructs & (CONSTRUCTS_WITH_LOOP | CONSTRUCT_SECTIONS));
    if (has_privates)
        write_privates(writer, privates);
    expand_masked(writer, privates, nest);
    if (directive->region_end)
        write_label(writer, directive->region_end);
    if (has_privates)
        write_merges(writer, privates);
    end_region(writer, &region);
}

/* A `taskloop` within the directive's own region takes the directive's scope, so the team needs one
 * around that. */
static void insert_team_scope(Writer *writer)
{
    Directive *directive = writer->directive;
    directive->team_scope = arena_new(writer->sema->tree, Scope);
    *directive->team_scope = (Scope){directive->outer_scope, directive->outer_scope->begin,
                                     .end = directive->outer_scope->end};
    directive->statement->scope->parent = directive->team_scope;
}

/* After a warning about a shared scalar, the check of the IR would only repeat it. */
static bool wants_race_check(Writer *writer)
{
    Directive *directive = writer->directive;
    if (directive->constructs & CONSTRUCT_FOR)
        return !warn_of_shared_writes(writer->sema, directive);
    return directive->loops.count == 1 && promises_independence(directive);
}

static ParallelRegion race_check_mark(const Directive *directive)
{
    if (!(directive->constructs & CONSTRUCT_FOR))
        return (ParallelRegion){.kind = REGION_LANES};
    const Clause *schedule = find_clause(directive, CLAUSE_SCHEDULE);
    if (!schedule || (!schedule->value && schedule->choice != SCHEDULE_RUNTIME))
        return (ParallelRegion){.kind = REGION_CHUNK};
    bool is_known = schedule->value && schedule->value->kind == EXPRESSION_INTEGER;
    return (ParallelRegion){REGION_CHUNK,
                            is_known ? MIN(schedule->value->integer, UINT32_MAX) : UINT32_MAX};
}

static void expand_openmp(Writer *writer)
{
    Directive *directive = writer->directive;
    unsigned constructs = directive->constructs;
    if ((constructs & CONSTRUCT_PARALLEL) && (constructs & CONSTRUCT_TASKLOOP))
        insert_team_scope(writer);
    if (constructs & CONSTRUCTS_MAKING_TASKS)
        add_implicit_firstprivates(writer);
    bool is_checked = wants_race_check(writer);
    Privates privates = plan_privates(writer);
    Nest nest = {.is_checked = is_checked, .checked_as = race_check_mark(directive)};
    if (constructs & CONSTRUCT_PARALLEL) {
        expand_parallel(writer, &privates, &nest);
        return;
    }
    measure_nest(writer, &nest);
    if (!(constructs & CONSTRUCTS_MAKING_TASKS))
        write_block(writer, directive->statement->scope);
    expand_masked(writer, &privates, &nest);
}

typedef struct Expander {
    Walker walker;
    Sema *sema;
} Expander;

static bool expand_statement(Walker *walker, Statement *statement)
{
    if (!is_construct(statement))
        return true;
    Sema *sema = ((Expander *)walker)->sema;
    Statement *expansion = NULL;
    Writer writer = {sema, statement->directive, statement->location, &expansion};
    statement->scope->parent = statement->directive->outer_scope;
    statement->scope->end = statement->scope->parent->end = statement->end;
    Mark outside = write_block(&writer, statement->directive->outer_scope);
    if (statement->kind == STATEMENT_PARALLEL_FOR)
        expand_parallel_for(&writer);
    else
        expand_openmp(&writer);
    go_back(&writer, outside);
    expansion->next = statement->next;
    expansion->end = statement->end;
    *statement = *expansion;
    return false;
}

/* After an error there is no code to make, but the sharing in a sound loop is worth checking. */
static bool check_statement(Walker *walker, Statement *statement)
{
    if (statement->kind == STATEMENT_PARALLEL_FOR && !statement->directive->is_erroneous)
        infer_reductions(((Expander *)walker)->sema, statement->directive);
    return statement->kind != STATEMENT_PARALLEL_FOR;
}

void expand_directives(Sema *sema, Statement *statement)
{
    Expander expander = {
        {.visit_statement = has_errors(sema->context) ? check_statement : expand_statement}, sema};
    walk_statement(&expander.walker, statement);
}
