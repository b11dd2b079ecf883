/* Barriers, `critical`, `ordered`, `taskgroup`, `flush` and cancellation. */
#include "frontend/parallel/expand/expand.h"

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

static void write_between_calls(Writer *writer, const char *start, const char *end)
{
    write_call(writer, start);
    write_body(writer, writer->directive->statement->body);
    write_call(writer, end);
}

void expand_critical(Writer *writer)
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

void expand_ordered(Writer *writer)
{
    /* A loop with `ordered simd` in it promises the vectorizer nothing, so that needs no code. */
    const Directive *directive = writer->directive;
    if (find_clause(directive, CLAUSE_SIMD) && !find_clause(directive, CLAUSE_THREADS))
        write_body(writer, directive->statement->body);
    else
        write_between_calls(writer, "GOMP_ordered_start", "GOMP_ordered_end");
}

void expand_taskgroup(Writer *writer)
{
    write_between_calls(writer, "GOMP_taskgroup_start", "GOMP_taskgroup_end");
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

void expand_cancel(Writer *writer)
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

void expand_flush(Writer *writer)
{
    Primitive fence = {PRIMITIVE_FENCE,
                       .ordering = ordering_of(writer->directive, ORDER_SEQUENTIAL)};
    go_back(writer, write_primitive(writer, fence, (Expression *[]){NULL}));
}
