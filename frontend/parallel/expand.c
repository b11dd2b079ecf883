/* Expanding directives into ordinary statements, calls of libgomp's ABI and primitives.
 *
 * A construct first replaces the variables that it makes private, and only then are those within
 * it expanded. So each finds out what is shared from where a variable is declared. */
#include "frontend/parallel/expand.h"

#include "frontend/parallel/sharing.h"
#include "frontend/parallel/walk.h"

/* A region takes a copy of a variable that it only reads, up to this size. */
enum { LARGEST_COPIED_VARIABLE = 128 };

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

static void write_goto_if(Writer *writer, Expression *condition, Label *label)
{
    Mark after = write_if(writer, condition);
    write_goto(writer, label);
    go_back(writer, after);
}

void write_barrier(Writer *writer, const char *name)
{
    const Directive *region = enclosing_directive(writer->directive, CONSTRUCT_PARALLEL);
    if (region && region->region_end) {
        name = arena_format(writer->sema->tree, "%s_cancel", name);
        write_goto_if(writer, make_call(writer, CTYPE_BOOL, name), region->region_end);
    } else {
        write_call(writer, name);
    }
}

/* ---- Regions ---- */

OpenRegion begin_region(Writer *writer, Primitive region, Scope *inside,
                        Expression *const *arguments)
{
    Statement **place = writer->next;
    region.kind = PRIMITIVE_REGION;
    Mark after = write_primitive(writer, region, arguments);
    write_block(writer, inside);
    return (OpenRegion){after, *place, inside};
}

Expression *add_input(Writer *writer, const OpenRegion *region, const CType *type)
{
    Expression *input = make_variable(writer, type);
    vector_push(writer->sema->tree, &region->statement->primitive->variables, input->declaration);
    return input;
}

/* Marks the variables that a region must reach by address. */
typedef struct Sharer {
    Walker walker;
    const OpenRegion *region;
    bool outlives_parent;
} Sharer;

static void share(const Sharer *sharer, Declaration *variable)
{
    if (variable && !is_in_scope(variable, sharer->region->inside))
        variable->is_address_taken = true;
}

static bool share_what_is_used(Walker *walker, Expression *expression)
{
    const Sharer *sharer = (Sharer *)walker;
    if (expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_UPDATE)
        share(sharer, containing_variable(expression->left));
    Declaration *variable = expression->kind == EXPRESSION_NAME ? variable_of(expression) : NULL;
    /* What has no name is a size, or was computed for the region, and no longer changes. */
    if (variable && variable->name &&
        (sharer->outlives_parent || ctype_size(variable->type) > LARGEST_COPIED_VARIABLE))
        share(sharer, variable);
    return true;
}

static bool share_assembly_outputs(Walker *walker, Statement *statement)
{
    if (statement->kind == STATEMENT_ASM)
        for_each (output, &statement->assembly->outputs)
            share((Sharer *)walker, containing_variable(output->expression));
    return true;
}

void end_region(Writer *writer, const OpenRegion *region)
{
    RegionKind kind = region->statement->primitive->region.kind;
    Sharer sharer = {{share_assembly_outputs, share_what_is_used},
                     region,
                     kind == REGION_TASK || kind == REGION_TASKLOOP};
    walk_statement(&sharer.walker, region->statement->body);
    go_back(writer, region->after);
}

/* ---- Constructs that synchronize ---- */

static void write_between_calls(Writer *writer, const char *start, const char *end)
{
    write_call(writer, start);
    write_body(writer, writer->directive->statement->body);
    write_call(writer, end);
}

static void expand_critical(Writer *writer)
{
    const Directive *directive = writer->directive;
    if (!directive->name) {
        write_between_calls(writer, "GOMP_critical_start", "GOMP_critical_end");
        return;
    }
    const char *name =
        arena_format(writer->sema->tree, ".gomp_critical_user_%s", directive->name->text);
    Expression *lock = make_address(writer, make_common_word(writer, name));
    write_call(writer, "GOMP_critical_name_start", lock);
    write_body(writer, directive->statement->body);
    write_call(writer, "GOMP_critical_name_end", lock);
}

static void expand_ordered(Writer *writer)
{
    /* A loop with `ordered simd` in it promises the vectorizer nothing, so that needs no code. */
    const Directive *directive = writer->directive;
    if (find_clause(directive, CLAUSE_SIMD) && !find_clause(directive, CLAUSE_THREADS))
        write_body(writer, directive->statement->body);
    else
        write_between_calls(writer, "GOMP_ordered_start", "GOMP_ordered_end");
}

/* How libgomp's ABI names what is cancelled. */
static int cancellation_code(Construct construct)
{
    switch (construct) {
    case CONSTRUCT_PARALLEL: return 1;
    case CONSTRUCT_FOR: return 2;
    case CONSTRUCT_SECTIONS: return 4;
    default: return 8;
    }
}

static void expand_cancel(Writer *writer)
{
    const Directive *directive = writer->directive, *cancelled = cancelled_directive(directive);
    Construct construct = directive->cancelled;
    Expression *which = make_constant(writer, CTYPE_INT, cancellation_code(construct));
    Expression *leaves = directive->constructs == CONSTRUCT_CANCEL
                             ? make_call(writer, CTYPE_BOOL, "GOMP_cancel", which,
                                         if_clause(writer, CONSTRUCT_CANCEL))
                             : make_call(writer, CTYPE_BOOL, "GOMP_cancellation_point", which);
    write_goto_if(writer, leaves,
                  construct == CONSTRUCT_PARALLEL ? cancelled->region_end : cancelled->work_end);
}

static void expand_flush(Writer *writer)
{
    Primitive fence = {PRIMITIVE_FENCE,
                       .ordering = ordering_of(writer->directive, ORDER_SEQUENTIAL)};
    go_back(writer, write_primitive(writer, fence, (Expression *[]){NULL}));
}

/* ---- Putting a directive together ---- */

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
    case CONSTRUCT_TASKGROUP:
        write_between_calls(writer, "GOMP_taskgroup_start", "GOMP_taskgroup_end");
        break;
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

static void expand_parallel(Writer *writer, Privates *privates, Nest *nest)
{
    Directive *directive = writer->directive;
    ExpressionList copyin_sources = take_copyin_sources(writer);
    Expression *threads = make_choice(writer, if_clause(writer, CONSTRUCT_PARALLEL),
                                      clause_value(writer, CLAUSE_NUM_THREADS, CTYPE_INT, 0),
                                      make_constant(writer, CTYPE_INT, 1));
    OpenRegion region = begin_region(writer, (Primitive){.region = {.kind = REGION_PARALLEL}},
                                     directive->team_scope, (Expression *[]){threads, NULL});
    write_copyin(writer, &copyin_sources);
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

static void expand_openmp(Writer *writer)
{
    Directive *directive = writer->directive;
    unsigned constructs = directive->constructs;
    if (directive->is_cancellable)
        *(constructs == CONSTRUCT_PARALLEL ? &directive->region_end : &directive->work_end) =
            make_label(writer);
    if ((constructs & CONSTRUCT_PARALLEL) && (constructs & CONSTRUCT_TASKLOOP))
        insert_team_scope(writer);
    if (constructs & CONSTRUCTS_MAKING_TASKS)
        add_implicit_firstprivates(writer);
    bool is_checked = wants_race_check(writer);
    Privates privates = plan_privates(writer);
    Nest nest = constructs & CONSTRUCTS_WITH_LOOP ? measure_nest(writer) : (Nest){0};
    nest.is_checked = is_checked;
    nest.checked_as = constructs & CONSTRUCT_FOR ? REGION_CHUNK : REGION_LANES;
    if (constructs & CONSTRUCT_PARALLEL) {
        expand_parallel(writer, &privates, &nest);
        return;
    }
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
    if (statement->kind != STATEMENT_DIRECTIVE && statement->kind != STATEMENT_PARALLEL_FOR)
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
