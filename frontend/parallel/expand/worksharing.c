/* OpenMP's `for`, `simd`, `sections` and `single`. A static schedule is computed in place; the
 * others ask the runtime for chunks of iteration numbers. */
#include "frontend/parallel/expand/expand.h"
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"

static Expression *write_team_query(Writer *writer, const char *name)
{
    return write_variable(
        writer, make_cast(writer, make_call(writer, CTYPE_INT, name), count_type(writer)));
}

/* One chunk for each thread. The first `count % threads` are one longer. */
static void write_even_shares(Writer *writer, const Privates *privates, const Nest *nest)
{
    Expression *threads = write_team_query(writer, "omp_get_num_threads");
    Expression *thread = write_team_query(writer, "omp_get_thread_num");
    Expression *length = write_variable(writer, make_quotient(writer, nest->count, threads));
    Expression *longer =
        write_variable(writer, make_binary(writer, nest->count, OPERATOR_REMAINDER, threads));
    Expression *begin = write_variable(writer, make_product(writer, length, thread));
    write_increment(writer, begin, make_minimum(writer, thread, longer));
    write_increment(writer, length, make_less(writer, thread, longer));
    Mark after = write_if(writer, length);
    write_private_chunk(writer, privates, nest, begin,
                        write_variable(writer, make_sum(writer, begin, length)));
    go_back(writer, after);
}

static void write_cyclic_shares(Writer *writer, const Privates *privates, const Nest *nest,
                                Expression *chunk)
{
    /* Keep it from 1 to just above the count, so that the loop ends and nothing overflows. */
    Expression *one = make_count(writer, 1);
    if (chunk->kind != EXPRESSION_INTEGER || chunk->integer > INT32_MAX)
        chunk = write_variable(
            writer,
            make_sum(writer, make_minimum(writer, make_difference(writer, chunk, one), nest->count),
                     one));
    Expression *threads = write_team_query(writer, "omp_get_num_threads");
    Expression *begin = write_variable(
        writer, make_product(writer, write_team_query(writer, "omp_get_thread_num"), chunk));
    Expression *next = make_sum(writer, begin, make_product(writer, threads, chunk));
    Mark after = write_loop(writer, make_less(writer, begin, nest->count),
                            make_assignment(writer, begin, next));
    Expression *end = make_minimum(writer, make_sum(writer, begin, chunk), nest->count);
    write_private_chunk(writer, privates, nest, begin, write_variable(writer, end));
    go_back(writer, after);
}

/* The part of the entry points' names that tells the schedule. */
static const char *schedule_name(Writer *writer, Schedule schedule, bool is_monotonic)
{
    static const char *const names[] = {"static", "dynamic", "guided", "runtime", "static"};
    const char *prefix = find_clause(writer->directive, CLAUSE_ORDERED) ? "ordered_"
                         : is_monotonic                                 ? ""
                         : schedule == SCHEDULE_RUNTIME                 ? "maybe_nonmonotonic_"
                                                                        : "nonmonotonic_";
    return arena_format(writer->sema->tree, "GOMP_loop_ull_%s%s", prefix, names[schedule]);
}

static void write_dispatch(Writer *writer, const Privates *privates, const Nest *nest,
                           const char *stem, Expression *chunk)
{
    Arena *arena = writer->sema->tree;
    Expression *begin = make_variable(writer, count_type(writer)),
               *to_begin = make_address(writer, begin);
    Expression *end = make_variable(writer, count_type(writer)),
               *to_end = make_address(writer, end);
    Expression *is_upward = make_constant(writer, CTYPE_BOOL, true);
    Expression *zero = make_count(writer, 0), *one = make_count(writer, 1);
    const char *start = arena_format(arena, "%s_start", stem);
    Expression *has_chunk =
        write_variable(writer, chunk ? make_call(writer, CTYPE_BOOL, start, is_upward, zero,
                                                 nest->count, one, chunk, to_begin, to_end)
                                     : make_call(writer, CTYPE_BOOL, start, is_upward, zero,
                                                 nest->count, one, to_begin, to_end));
    Expression *next =
        make_call(writer, CTYPE_BOOL, arena_format(arena, "%s_next", stem), to_begin, to_end);
    Mark after = write_loop(writer, has_chunk, make_assignment(writer, has_chunk, next));
    write_private_chunk(writer, privates, nest, begin, end);
    go_back(writer, after);
}

/* Returns whether the runtime has taken part. */
static bool write_schedule(Writer *writer, const Privates *privates, const Nest *nest,
                           Expression *chunk)
{
    const Clause *clause = find_clause(writer->directive, CLAUSE_SCHEDULE);
    Schedule schedule = clause ? clause->choice : SCHEDULE_STATIC;
    bool is_static = schedule == SCHEDULE_STATIC || schedule == SCHEDULE_AUTO;
    if (!is_static || find_clause(writer->directive, CLAUSE_ORDERED)) {
        if (!chunk && schedule != SCHEDULE_RUNTIME)
            chunk = make_count(writer, !is_static);
        /* Going back in a triangular nest means searching it from the start. */
        bool is_monotonic = (clause && clause->is_strict) || nest->is_triangular;
        write_dispatch(writer, privates, nest, schedule_name(writer, schedule, is_monotonic),
                       chunk);
        return true;
    }
    if (chunk)
        write_cyclic_shares(writer, privates, nest, chunk);
    else
        write_even_shares(writer, privates, nest);
    return false;
}

/* `end_call` is how the runtime is told, or NULL if it does not know of the construct. */
static void write_end(Writer *writer, const Privates *privates, const char *end_call)
{
    const Directive *directive = writer->directive;
    if (directive->work_end)
        write_label(writer, directive->work_end);
    write_merges(writer, privates);
    /* The end of a region is a barrier too. */
    bool waits =
        !find_clause(directive, CLAUSE_NOWAIT) && !(directive->constructs & CONSTRUCT_PARALLEL);
    if (waits)
        write_barrier(writer, end_call ? end_call : "GOMP_barrier");
    else if (end_call)
        write_call(writer, arena_format(writer->sema->tree, "%s_nowait", end_call));
}

void expand_loop(Writer *writer, Privates *privates, Nest *nest)
{
    const Clause *schedule = find_clause(writer->directive, CLAUSE_SCHEDULE);
    Expression *chunk = NULL;
    if (schedule && schedule->value)
        chunk = write_once(writer, make_cast(writer, schedule->value, count_type(writer)));
    nest->is_independent = promises_independence(writer->directive);
    write_privates(writer, privates);
    begin_nest(writer, nest);
    if (writer->directive->constructs & CONSTRUCT_FOR) {
        bool is_dispatched = write_schedule(writer, privates, nest, chunk);
        write_end(writer, privates, is_dispatched ? "GOMP_loop_end" : NULL);
    } else {
        write_private_chunk(writer, privates, nest, make_count(writer, 0), nest->count);
        write_merges(writer, privates);
    }
}

static bool is_section(const Statement *statement)
{
    return statement->kind == STATEMENT_DIRECTIVE &&
           statement->directive->constructs == CONSTRUCT_SECTION;
}

void expand_sections(Writer *writer, Privates *privates)
{
    write_privates(writer, privates);
    Statement *block = writer->directive->statement->body;
    uint32_t count = 0;
    for (const Statement *statement = block->body; statement; statement = statement->next)
        count += statement == block->body || is_section(statement);

    Expression *number =
        write_variable(writer, make_call(writer, CTYPE_UNSIGNED_INT, "GOMP_sections_start",
                                         make_constant(writer, CTYPE_UNSIGNED_INT, count)));
    Expression *next = make_call(writer, CTYPE_UNSIGNED_INT, "GOMP_sections_next");
    Mark after_loop = write_loop(writer, number, make_assignment(writer, number, next));
    write_block(writer, block->scope);
    Statement *statement = block->body;
    for (uint32_t section = 1; section <= count; section++) {
        Mark after = write_if(
            writer, make_binary(writer, number, OPERATOR_EQUAL, make_count(writer, section)));
        do {
            Statement *following = statement->next;
            write_body(writer, statement);
            statement = following;
        } while (statement && !is_section(statement));
        if (section == count)
            write_last_values(writer, privates);
        go_back(writer, after);
    }
    go_back(writer, after_loop);
    write_end(writer, privates, "GOMP_sections_end");
}

/* The thread that runs the block publishes the addresses of its variables, and the others copy. */
static void expand_copyprivate(Writer *writer, Privates *privates)
{
    Sema *sema = writer->sema;
    const CType *pointer = sema->types.void_pointer;
    ExpressionList variables = {0};
    for_each (clause, &writer->directive->clauses)
        if (clause->kind == CLAUSE_COPYPRIVATE)
            vector_push(sema->tree, &variables, make_name(writer, clause->variable));
    Expression *addresses = make_variable(writer, array_type(sema, pointer, variables.count));
    Expression *sources =
        write_variable(writer, make_call(writer, CTYPE_POINTER, "GOMP_single_copy_start"));

    Mark after = write_if(writer, sources);
    for (uint32_t i = 0; i < variables.count; i++) {
        Expression *source = make_element(writer, sources, pointer, make_count(writer, i));
        write_copy(writer, variables.items[i],
                   make_element(writer, source, variables.items[i]->type, NULL));
    }
    write_else(writer, after);
    write_privates(writer, privates);
    write_body(writer, writer->directive->statement->body);
    for (uint32_t i = 0; i < variables.count; i++)
        write_assignment(writer, make_element(writer, addresses, pointer, make_count(writer, i)),
                         make_address(writer, variables.items[i]));
    write_call(writer, "GOMP_single_copy_end", addresses);
    go_back(writer, after);
}

void expand_single(Writer *writer, Privates *privates)
{
    if (find_clause(writer->directive, CLAUSE_COPYPRIVATE)) {
        expand_copyprivate(writer, privates);
    } else {
        Mark after = write_if(writer, make_call(writer, CTYPE_BOOL, "GOMP_single_start"));
        write_privates(writer, privates);
        write_body(writer, writer->directive->statement->body);
        go_back(writer, after);
    }
    write_end(writer, privates, NULL);
}
