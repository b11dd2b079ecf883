/* Marking the code that other threads will run, and the variables that it shares. */
#include "frontend/parallel/expand/expand.h"
#include "frontend/parallel/walk.h"

/* A region takes a copy of a variable that it only reads, up to this size. */
enum { LARGEST_COPIED_VARIABLE = 128 };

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
    if (is_assignment(expression))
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
