/* Labels, and the statements that jump (C17 6.8.6). */
#include "frontend/sema/statement/jump.h"

#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/statement/statement.h"
#include "frontend/sema/unknown.h"
#include "support/spelling.h"

static Barrier *add_barrier(Sema *sema, Location location)
{
    FunctionState *function = &sema->function;
    Barrier *barrier = arena_new(&sema->temporary, Barrier);
    *barrier = (Barrier){
        .outer = function->barrier,
        .sealed = barrier,
        .number = function->barrier_count++,
        .end = UINT32_MAX, /* until it is closed */
        .alloca_count = function->alloca_count,
        .location = location,
    };
    return function->barrier = barrier;
}

void add_declaration_barrier(Sema *sema, Declaration *declaration)
{
    Barrier *barrier = add_barrier(sema, declaration->location);
    barrier->declaration = declaration;
    declaration->first_label = sema->function.defined_label_count;
    if (!declaration->type->is_variably_modified)
        barrier->sealed = barrier->outer ? barrier->outer->sealed : NULL;
}

void add_statement_barrier(Sema *sema, const char *description, Location location)
{
    add_barrier(sema, location)->description = description;
}

void close_barriers(Sema *sema, const Barrier *outer)
{
    FunctionState *function = &sema->function;
    for (; function->barrier != outer; function->barrier = function->barrier->outer) {
        Barrier *barrier = function->barrier;
        barrier->end = function->barrier_count;
        if (!barrier->declaration)
            continue;
        barrier->declaration->encloses_alloca = function->alloca_count > barrier->alloca_count;
        barrier->declaration->end_label = function->defined_label_count;
    }
}

void check_jump(Sema *sema, const Barrier *from, const Barrier *to, Location location)
{
    to = to ? to->sealed : NULL;
    if (!to || (from && from->number >= to->number && from->number < to->end))
        return;
    if (!to->declaration) {
        error_at(sema->context, location, "cannot jump into %s", to->description);
        note_at(sema->context, to->location, "it starts here");
        return;
    }
    error_at(sema->context, location,
             "cannot jump into the scope of '%s', which has a variable size",
             to->declaration->name->text);
    note_declaration(sema, to->declaration);
}

static Label *new_label(Sema *sema, Token name)
{
    FunctionDefinition *function = &sema->function.definition;
    Label *label = arena_new(&sema->temporary, Label);
    *label = (Label){name.name, name.location, .index = function->labels.count};
    vector_push(&sema->temporary, &function->labels, label);
    return label;
}

static Label *find_label(Sema *sema, Token name)
{
    const Binding *local = meanings_of(sema, name.name)->label;
    if (local)
        return local->label;
    MapValue *place = map_place(&sema->temporary, &sema->function.labels, pointer_key(name.name));
    if (!place->pointer)
        place->pointer = new_label(sema, name);
    return place->pointer;
}

void declare_local_label(Sema *sema, Token name)
{
    const Binding *earlier = meanings_of(sema, name.name)->label;
    if (earlier && earlier->depth == sema->depth)
        warning_at(sema->context, WARNING_TOLERATED, name.location, "label '%s' is declared twice",
                   name.name->text);
    bind_name(sema, name.name, SPACE_LABEL)->label = new_label(sema, name);
}

void check_local_labels_come_first(Sema *sema, StatementList earlier, Location location)
{
    if (earlier.first)
        warning_at(sema->context, WARNING_TOLERATED, location,
                   "'__label__' should come first in its block");
}

static Statement *place_label(Sema *sema, Label *label, Location location)
{
    Barrier *barrier = sema->function.barrier;
    map_place(&sema->temporary, &sema->function.label_barriers, label->index)->pointer = barrier;
    label->position = sema->function.defined_label_count++;
    label->location = location;
    label->statement = new_statement(sema, STATEMENT_LABEL, location);
    label->statement->label = label;
    return label->statement;
}

Statement *define_label(Sema *sema, Token name)
{
    Label *label = sema->function.latest_label = find_label(sema, name);
    if (label->statement) {
        error_at(sema->context, name.location, "redefinition of label '%s'", name.name->text);
        note_at(sema->context, label->location, "the first definition is here");
    }
    return place_label(sema, label, name.location);
}

Label *define_unnamed_label(Sema *sema, Location location)
{
    Label *label = new_label(sema, (Token){0});
    label->is_referenced = true;
    place_label(sema, label, location);
    return label;
}

Label *jump_to_label(Sema *sema, Token name)
{
    Label *label = find_label(sema, name);
    label->is_referenced = true;
    vector_push(&sema->temporary, &sema->function.jumps,
                (JumpSite){label, name.location, sema->function.barrier});
    return label;
}

Statement *check_goto(Sema *sema, Token name, Location location)
{
    Statement *statement = new_statement(sema, STATEMENT_GOTO, location);
    statement->label = jump_to_label(sema, name);
    return statement;
}

Statement *check_computed_goto(Sema *sema, Expression *address, Location location)
{
    Statement *statement = new_statement(sema, STATEMENT_COMPUTED_GOTO, location);
    address = value_of(sema, address);
    if (address->type->kind != CTYPE_POINTER && !is_null_pointer_constant(address))
        address = reject(sema, address, "'goto *' needs a pointer, but this has type %s",
                         quoted_type(sema, address->type));
    statement->expression = convert_to(sema, address, sema->types.void_pointer);
    return statement;
}

Expression *check_label_address(Sema *sema, Token name, Location location)
{
    SourceRange range = {location, name.location};
    if (!is_inside_function(sema)) {
        error_at(sema->context, location, "there are no labels outside a function");
        return error_node(sema, range);
    }
    Expression *address =
        new_expression(sema, EXPRESSION_LABEL_ADDRESS, sema->types.void_pointer, range);
    address->label = find_label(sema, name);
    address->label->is_referenced = address->label->is_address_taken = true;
    return address;
}

Statement *check_loop_exit(Sema *sema, StatementKind kind, Location location)
{
    const Enclosing *enclosing = sema->function.enclosing;
    Statement *statement = new_statement(sema, kind, location);
    statement->target =
        kind == STATEMENT_BREAK ? enclosing->break_target : enclosing->continue_target;
    if (statement->target)
        return statement;
    error_at(sema->context, location,
             kind == STATEMENT_BREAK ? "'break' is not inside a loop or 'switch'"
                                     : "'continue' is not inside a loop");
    statement->kind = STATEMENT_EMPTY;
    return statement;
}

static void report_undefined_label(Sema *sema, const Label *label)
{
    SpellingSearch search = {.typed = label->name->text};
    for_each (other, &sema->function.definition.labels) {
        if ((*other)->statement && (*other)->name && (*other)->name != label->name)
            consider_spelling(&search, (*other)->name->text);
    }
    error_at(sema->context, label->location, "this function has no label '%s'%s", label->name->text,
             did_you_mean(sema, search.best));
}

void check_jumps(Sema *sema)
{
    const FunctionState *function = &sema->function;
    for_each (label, &function->definition.labels) {
        if (!(*label)->statement && (*label)->is_referenced)
            report_undefined_label(sema, *label);
    }
    for_each (jump, &function->jumps)
        check_jump(sema, jump->barrier,
                   map_get(&function->label_barriers, jump->label->index).pointer, jump->location);
}
