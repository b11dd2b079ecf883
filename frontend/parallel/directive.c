/* Seeing each directive through from its pragma to its expansion. */
#include "frontend/parallel/directive.h"

#include "frontend/parallel/check/check.h"
#include "frontend/parallel/expand/expand.h"
#include "frontend/parallel/read/reader.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/statement/jump.h"

static Directive *create_directive(Sema *sema, Statement *statement)
{
    Directive *directive = arena_new(&sema->temporary, Directive);
    if (!statement)
        return directive;
    statement->directive = directive;
    directive->statement = statement;
    directive->team_scope = statement->scope;
    directive->outer_scope = arena_new(&sema->temporary, Scope);
    *directive->outer_scope =
        (Scope){.parent = statement->scope->parent, .begin = statement->location};
    return directive;
}

/* A `parallel for` gets its Directive when that is first needed. */
static Directive *directive_of(Sema *sema, const Enclosing *enclosing)
{
    while (enclosing && !is_construct(enclosing->statement))
        enclosing = enclosing->outer;
    if (!enclosing)
        return NULL;
    if (!enclosing->statement->directive) {
        Directive *directive = create_directive(sema, enclosing->statement);
        directive->constructs = CONSTRUCT_PARALLEL_FOR;
        directive->spelling = "parallel for";
        directive->outer = directive_of(sema, enclosing->outer);
    }
    return enclosing->statement->directive;
}

static Directive *directive_around(Sema *sema, const Statement *statement)
{
    const Enclosing *enclosing = sema->function.enclosing;
    return directive_of(sema, enclosing && enclosing->statement == statement ? enclosing->outer
                                                                             : enclosing);
}

void begin_directive(Sema *sema, Statement *statement, const TokenList *tokens)
{
    Directive *directive = create_directive(sema, statement);
    if (!statement) {
        read_directive(sema, directive, tokens);
        return;
    }
    directive->outer = directive_around(sema, statement);
    sema->function.scope = directive->outer_scope;
    bool is_understood = read_directive(sema, directive, tokens);
    sema->function.scope = statement->scope;
    directive->is_erroneous = !is_understood || !check_nesting(sema, directive);
}

static void finish(Sema *sema, Directive *directive)
{
    unsigned constructs = directive->is_erroneous ? 0 : directive->constructs;
    if (constructs & (CONSTRUCTS_WITH_LOOP | CONSTRUCT_PARALLEL_FOR))
        directive->is_erroneous = !check_loop_nest(sema, directive);
    else if (constructs & CONSTRUCT_ATOMIC)
        check_atomic(sema, directive);
    else if ((constructs & CONSTRUCT_SECTIONS) &&
             directive->statement->body->kind != STATEMENT_BLOCK)
        error_at(sema->context, directive->statement->body->location, "expected '{' after %s",
                 directive_title(sema, directive));
    if (constructs && !directive->is_erroneous) {
        check_exits(sema, directive);
        apply_default(sema, directive);
    }
    /* Defined while the variables around the construct are in scope, so no jump ends them. */
    if (directive->is_cancellable)
        *(constructs == CONSTRUCT_PARALLEL ? &directive->region_end : &directive->work_end) =
            define_unnamed_label(sema, directive->statement->location);
    if (!directive->outer)
        expand_directives(sema, directive->statement);
}

void finish_directive(Sema *sema, Statement *statement)
{
    if (statement)
        finish(sema, statement->directive);
}

void check_parallel_for(Sema *sema, Statement *statement)
{
    Enclosing *outer = sema->function.enclosing;
    Enclosing own = {statement,
                     .outer = outer && outer->statement == statement ? outer->outer : outer};
    finish(sema, directive_of(sema, &own));
}
