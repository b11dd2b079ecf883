/* OpenMP's `task`, `taskloop` and `taskwait`.
 *
 * A task may run after its creator has gone on, so each firstprivate variable is first copied to a
 * snapshot that nothing else touches. The outliner puts those into the task's data. Snapshots of
 * variable-length arrays share one run of bytes, which the region takes as an argument. */
#include "frontend/parallel/expand/expand.h"
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"

/* The flags of GOMP_task and GOMP_taskloop. */
enum {
    TASK_FINAL = 1 << 1,
    TASK_DEPEND = 1 << 3,
    TASK_PRIORITY = 1 << 4,
    TASKLOOP_UPWARD = 1 << 8,
    TASKLOOP_GRAINSIZE = 1 << 9,
    TASKLOOP_IF = 1 << 10,
    TASKLOOP_NOGROUP = 1 << 11,
    TASKLOOP_STRICT = 1 << 14,
};

void add_implicit_firstprivates(Writer *writer)
{
    Directive *directive = writer->directive;
    Statement *statement = directive->statement;
    if (find_clause(directive, CLAUSE_DEFAULT))
        return;
    ExpressionList names =
        find_free_variables(writer->sema->tree, statement->body, statement->scope);
    for_each (name, &names) {
        Declaration *variable = (*name)->declaration;
        if (variable->storage == STORAGE_AUTOMATIC && !is_shared_by_team(directive, variable) &&
            !privatizes(directive, variable) && !find_listing(directive, CLAUSE_SHARED, variable))
            vector_push(writer->sema->tree, &directive->clauses,
                        (Clause){.kind = CLAUSE_FIRSTPRIVATE, .variable = variable});
    }
}

typedef struct Snapshots {
    Expression *bytes, *size;
    uint32_t alignment;
    Expression **offsets; /* by private variable; NULL if its snapshot is a variable */
} Snapshots;

static bool is_copied(const Writer *writer, const PrivateCopy *item)
{
    return find_listing(writer->directive, CLAUSE_FIRSTPRIVATE, item->original);
}

static Expression *array_at(Writer *writer, Expression *bytes, Expression *offset,
                            const CType *type)
{
    Expression *first = make_element(writer, bytes, basic_type(writer->sema, CTYPE_CHAR), offset);
    return make_element(writer, make_address(writer, first), type, NULL);
}

static void reserve_array(Writer *writer, Snapshots *snapshots, uint32_t index, const CType *type)
{
    uint32_t alignment = ctype_alignment(type);
    snapshots->alignment = MAX(snapshots->alignment, alignment);
    Expression *padded = make_sum(writer, snapshots->size, make_count(writer, alignment - 1));
    snapshots->offsets[index] =
        write_once(writer, make_binary(writer, padded, OPERATOR_AND,
                                       make_count(writer, -(uint64_t)alignment)));
    snapshots->size =
        write_once(writer, make_sum(writer, snapshots->offsets[index], make_size(writer, type)));
}

static Snapshots take_snapshots(Writer *writer, Privates *privates)
{
    Snapshots snapshots = {
        make_cast(writer, make_count(writer, 0), writer->sema->types.void_pointer),
        make_count(writer, 0), 1, arena_array(writer->sema->tree, Expression *, privates->count)};
    for (uint32_t i = 0; i < privates->count; i++) {
        PrivateCopy *item = &privates->items[i];
        const CType *type = item->original->type;
        if (is_copied(writer, item) && type->is_variable_length) {
            reserve_array(writer, &snapshots, i, type);
        } else if (is_copied(writer, item)) {
            Expression *snapshot = make_variable(writer, type);
            write_copy(writer, snapshot, item->source);
            item->source = snapshot;
        }
    }
    if (snapshots.size->kind != EXPRESSION_INTEGER)
        snapshots.bytes = write_buffer(writer, snapshots.size, snapshots.alignment);
    for (uint32_t i = 0; i < privates->count; i++) {
        Expression *source = privates->items[i].source;
        if (snapshots.offsets[i])
            write_copy(writer,
                       array_at(writer, snapshots.bytes, snapshots.offsets[i], source->type),
                       source);
    }
    return snapshots;
}

/* Begins the task's body by making its private variables. */
static void restore_snapshots(Writer *writer, Privates *privates, const Snapshots *snapshots,
                              Expression *bytes)
{
    for (uint32_t i = 0; i < privates->count; i++) {
        PrivateCopy *item = &privates->items[i];
        if (snapshots->offsets[i])
            item->source = array_at(writer, bytes, snapshots->offsets[i], item->source->type);
    }
    write_privates(writer, privates);
    /* Copying an array took its address, but the region must get the snapshot by value. */
    for_each (item, privates)
        if (is_copied(writer, item) && variable_of(item->source))
            variable_of(item->source)->is_address_taken = false;
}

/* libgomp's list {total, writers, addresses...}, with the writers first; or a null pointer. Tasks
 * that only need to exclude each other run in order. */
static Expression *write_dependences(Writer *writer)
{
    enum { HEADER_LENGTH = 2 };
    const CType *pointer = writer->sema->types.void_pointer;
    uint32_t total = 0, writers = 0;
    for_each (clause, &writer->directive->clauses) {
        total += clause->kind == CLAUSE_DEPEND;
        writers += clause->kind == CLAUSE_DEPEND && clause->choice != DEPEND_IN;
    }
    if (!total)
        return make_cast(writer, make_count(writer, 0), pointer);
    Expression *list =
        make_variable(writer, array_type(writer->sema, pointer, HEADER_LENGTH + total));
    write_assignment(writer, make_element(writer, list, pointer, NULL), make_count(writer, total));
    write_assignment(writer, make_element(writer, list, pointer, make_count(writer, 1)),
                     make_count(writer, writers));
    uint32_t next_writer = HEADER_LENGTH, next_reader = HEADER_LENGTH + writers;
    for_each (clause, &writer->directive->clauses) {
        if (clause->kind == CLAUSE_DEPEND) {
            uint32_t index = clause->choice == DEPEND_IN ? next_reader++ : next_writer++;
            write_assignment(writer, make_element(writer, list, pointer, make_count(writer, index)),
                             clause->value);
        }
    }
    return list;
}

static Expression *add_flag_if(Writer *writer, Expression *flags, Expression *condition,
                               unsigned flag)
{
    Expression *bit = make_choice(writer, condition, make_constant(writer, CTYPE_INT, flag),
                                  make_count(writer, 0));
    return make_binary(writer, flags, OPERATOR_OR, bit);
}

static Expression *task_flags(Writer *writer, unsigned flags)
{
    if (find_clause(writer->directive, CLAUSE_PRIORITY))
        flags |= TASK_PRIORITY;
    if (find_clause(writer->directive, CLAUSE_DEPEND))
        flags |= TASK_DEPEND;
    return add_flag_if(writer, make_constant(writer, CTYPE_INT, flags),
                       clause_value(writer, CLAUSE_FINAL, CTYPE_BOOL, false), TASK_FINAL);
}

void expand_task(Writer *writer, Privates *privates)
{
    const Directive *directive = writer->directive;
    Expression *dependences = write_dependences(writer);
    Snapshots snapshots = take_snapshots(writer, privates);
    Expression *arguments[] = {snapshots.bytes,
                               snapshots.size,
                               if_clause(writer, CONSTRUCT_TASK),
                               task_flags(writer, 0),
                               dependences,
                               clause_value(writer, CLAUSE_PRIORITY, CTYPE_INT, 0),
                               NULL};
    OpenRegion region =
        begin_region(writer, (Primitive){.region = {REGION_TASK, snapshots.alignment}},
                     directive->statement->scope, arguments);
    restore_snapshots(writer, privates, &snapshots,
                      add_input(writer, &region, writer->sema->types.void_pointer));
    write_body(writer, directive->statement->body);
    if (directive->work_end)
        write_label(writer, directive->work_end);
    end_region(writer, &region);
}

void expand_taskloop(Writer *writer, Privates *privates, Nest *nest)
{
    const Directive *directive = writer->directive;
    const Clause *grain = find_clause(directive, CLAUSE_GRAINSIZE);
    const Clause *amount = grain ? grain : find_clause(directive, CLAUSE_NUM_TASKS);
    Expression *flags =
        task_flags(writer, TASKLOOP_UPWARD | (grain ? TASKLOOP_GRAINSIZE : 0) |
                               (amount && amount->is_strict ? TASKLOOP_STRICT : 0) |
                               (find_clause(directive, CLAUSE_NOGROUP) ? TASKLOOP_NOGROUP : 0));
    Snapshots snapshots = take_snapshots(writer, privates);
    Expression *arguments[] = {
        snapshots.bytes,
        snapshots.size,
        add_flag_if(writer, flags, if_clause(writer, CONSTRUCT_TASKLOOP), TASKLOOP_IF),
        amount ? make_cast(writer, amount->value, count_type(writer)) : make_count(writer, 0),
        clause_value(writer, CLAUSE_PRIORITY, CTYPE_INT, 0),
        nest->count,
        NULL};
    OpenRegion region =
        begin_region(writer, (Primitive){.region = {REGION_TASKLOOP, snapshots.alignment}},
                     directive->statement->scope, arguments);
    Expression *bytes = add_input(writer, &region, writer->sema->types.void_pointer);
    Expression *begin = add_input(writer, &region, count_type(writer));
    Expression *end = add_input(writer, &region, count_type(writer));
    nest->is_independent = promises_independence(writer->directive);
    restore_snapshots(writer, privates, &snapshots, bytes);
    begin_nest(writer, nest);
    write_private_chunk(writer, privates, nest, begin, end);
    if (directive->work_end)
        write_label(writer, directive->work_end);
    write_merges(writer, privates);
    end_region(writer, &region);
}

void expand_taskwait(Writer *writer)
{
    if (find_clause(writer->directive, CLAUSE_DEPEND))
        write_call(writer, "GOMP_taskwait_depend", write_dependences(writer));
    else
        write_call(writer, "GOMP_taskwait");
}
