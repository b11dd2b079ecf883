/* Recognizing directives, and checking where they stand and what crosses their edges. */
#include "frontend/parallel/directive.h"

#include "frontend/parallel/expand.h"
#include "frontend/parallel/reader.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression.h"

/* A name comes before any shorter one that it begins with. */
static const struct DirectiveName {
    const char *spelling;
    unsigned constructs;
} directive_names[] = {
    {"parallel for simd", CONSTRUCT_PARALLEL | CONSTRUCT_FOR | CONSTRUCT_SIMD},
    {"parallel for", CONSTRUCT_PARALLEL | CONSTRUCT_FOR},
    {"parallel sections", CONSTRUCT_PARALLEL | CONSTRUCT_SECTIONS},
    {"parallel master taskloop simd",
     CONSTRUCT_PARALLEL | CONSTRUCT_MASTER | CONSTRUCT_TASKLOOP | CONSTRUCT_SIMD},
    {"parallel master taskloop", CONSTRUCT_PARALLEL | CONSTRUCT_MASTER | CONSTRUCT_TASKLOOP},
    {"parallel master", CONSTRUCT_PARALLEL | CONSTRUCT_MASTER},
    {"parallel masked taskloop simd",
     CONSTRUCT_PARALLEL | CONSTRUCT_MASKED | CONSTRUCT_TASKLOOP | CONSTRUCT_SIMD},
    {"parallel masked taskloop", CONSTRUCT_PARALLEL | CONSTRUCT_MASKED | CONSTRUCT_TASKLOOP},
    {"parallel masked", CONSTRUCT_PARALLEL | CONSTRUCT_MASKED},
    {"parallel", CONSTRUCT_PARALLEL},
    {"for simd", CONSTRUCT_FOR | CONSTRUCT_SIMD},
    {"for", CONSTRUCT_FOR},
    {"simd", CONSTRUCT_SIMD},
    {"sections", CONSTRUCT_SECTIONS},
    {"section", CONSTRUCT_SECTION},
    {"single", CONSTRUCT_SINGLE},
    {"master taskloop simd", CONSTRUCT_MASTER | CONSTRUCT_TASKLOOP | CONSTRUCT_SIMD},
    {"master taskloop", CONSTRUCT_MASTER | CONSTRUCT_TASKLOOP},
    {"master", CONSTRUCT_MASTER},
    {"masked taskloop simd", CONSTRUCT_MASKED | CONSTRUCT_TASKLOOP | CONSTRUCT_SIMD},
    {"masked taskloop", CONSTRUCT_MASKED | CONSTRUCT_TASKLOOP},
    {"masked", CONSTRUCT_MASKED},
    {"critical", CONSTRUCT_CRITICAL},
    {"ordered", CONSTRUCT_ORDERED},
    {"atomic", CONSTRUCT_ATOMIC},
    {"task", CONSTRUCT_TASK},
    {"taskloop simd", CONSTRUCT_TASKLOOP | CONSTRUCT_SIMD},
    {"taskloop", CONSTRUCT_TASKLOOP},
    {"taskgroup", CONSTRUCT_TASKGROUP},
    {"barrier", CONSTRUCT_BARRIER},
    {"flush", CONSTRUCT_FLUSH},
    {"taskwait", CONSTRUCT_TASKWAIT},
    {"taskyield", CONSTRUCT_TASKYIELD},
    {"cancel", CONSTRUCT_CANCEL},
    {"cancellation point", CONSTRUCT_CANCELLATION_POINT},
    {"threadprivate", CONSTRUCT_THREADPRIVATE},
    {"declare reduction", CONSTRUCT_DECLARE_REDUCTION},
};

static bool accept_words(Reader *reader, const char *words)
{
    for (uint32_t count = 1;; count++) {
        Token token = peek_token(reader, count - 1);
        size_t length = strcspn(words, " ");
        if (token.kind != TOKEN_IDENTIFIER || token.name->length != length ||
            memcmp(token.name->text, words, length) != 0)
            return false;
        if (!words[length]) {
            reader->next += count;
            return true;
        }
        words += length + 1;
    }
}

static const struct DirectiveName *accept_directive_name(Reader *reader)
{
    for (size_t i = 0; i < COUNT_OF(directive_names); i++)
        if (accept_words(reader, directive_names[i].spelling))
            return &directive_names[i];
    return NULL;
}

static Reader begin_reading(Sema *sema, const TokenList *tokens)
{
    return (Reader){.sema = sema, .next = tokens->items, .end = tokens->items + tokens->count};
}

DirectiveForm directive_form(Sema *sema, const TokenList *tokens)
{
    Reader reader = begin_reading(sema, tokens);
    if (!tokens->count || !accept_word(&reader, "omp"))
        return DIRECTIVE_IGNORED;
    const struct DirectiveName *name = accept_directive_name(&reader);
    bool has_body = name && !(name->constructs & CONSTRUCTS_STANDING_ALONE);
    return has_body ? DIRECTIVE_PREFIX : DIRECTIVE_STANDALONE;
}

/* ---- What follows a directive's name ---- */

static void read_threadprivate(Reader *reader)
{
    expect_punctuator(reader, TOKEN_LEFT_PAREN);
    do {
        Location location = peek_token(reader, 0).location;
        Declaration *variable = expect_variable(reader);
        if (variable && variable->storage == STORAGE_AUTOMATIC)
            reader_error(reader, location, "'%s' is not static, so it cannot be threadprivate",
                         variable->name->text);
        else if (variable)
            variable->is_thread_local = variable->is_threadprivate = true;
    } while (accept_token(reader, TOKEN_COMMA));
    expect_punctuator(reader, TOKEN_RIGHT_PAREN);
}

/* A flush of some variables is a flush of all. */
static void skip_flushed_variables(Reader *reader)
{
    do
        expect_variable(reader);
    while (accept_token(reader, TOKEN_COMMA));
    expect_punctuator(reader, TOKEN_RIGHT_PAREN);
}

static void read_critical_name(Reader *reader)
{
    Token name = peek_token(reader, 0);
    if (!accept_token(reader, TOKEN_IDENTIFIER))
        reader_error(reader, name.location, "expected a name for the critical section");
    reader->directive->name = name.name;
    expect_punctuator(reader, TOKEN_RIGHT_PAREN);
}

static void read_cancelled_construct(Reader *reader)
{
    static const char *const words[] = {"parallel", "for", "sections", "taskgroup", NULL};
    static const Construct constructs[] = {CONSTRUCT_PARALLEL, CONSTRUCT_FOR, CONSTRUCT_SECTIONS,
                                           CONSTRUCT_TASKGROUP};
    reader->directive->cancelled = constructs[expect_one_of(reader, words, "construct")];
}

static void read_arguments(Reader *reader)
{
    unsigned constructs = reader->directive->constructs;
    if (constructs == CONSTRUCT_THREADPRIVATE)
        read_threadprivate(reader);
    else if (constructs == CONSTRUCT_DECLARE_REDUCTION)
        read_reduction_declaration(reader);
    else if (constructs == CONSTRUCT_FLUSH && accept_token(reader, TOKEN_LEFT_PAREN))
        skip_flushed_variables(reader);
    else if (constructs == CONSTRUCT_CRITICAL && accept_token(reader, TOKEN_LEFT_PAREN))
        read_critical_name(reader);
    else if (constructs & (CONSTRUCT_CANCEL | CONSTRUCT_CANCELLATION_POINT))
        read_cancelled_construct(reader);
    read_clauses(reader);
}

/* ---- Nesting ---- */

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
    while (enclosing && enclosing->statement->kind != STATEMENT_DIRECTIVE &&
           enclosing->statement->kind != STATEMENT_PARALLEL_FOR)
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

/* The constructs that `constructs` may not be closely nested in (OpenMP 5.1, 2.22). */
static unsigned forbidden_surroundings(const Directive *directive)
{
    unsigned everyone_must_come =
        CONSTRUCTS_SHARING_WORK | CONSTRUCTS_MAKING_TASKS | CONSTRUCT_PARALLEL_FOR;
    unsigned constructs = directive->constructs, forbidden = CONSTRUCT_ATOMIC;
    if (!(constructs & (CONSTRUCT_ATOMIC | CONSTRUCT_ORDERED)) && constructs != CONSTRUCT_SIMD)
        forbidden |= CONSTRUCT_SIMD;
    if (constructs & CONSTRUCT_PARALLEL)
        return forbidden;
    if (constructs & (CONSTRUCTS_SHARING_WORK | CONSTRUCT_BARRIER))
        forbidden |= everyone_must_come | CONSTRUCT_CRITICAL | CONSTRUCT_ORDERED |
                     CONSTRUCT_MASTER | CONSTRUCT_MASKED;
    if (constructs & (CONSTRUCT_MASTER | CONSTRUCT_MASKED))
        forbidden |= everyone_must_come;
    if (constructs & CONSTRUCT_ORDERED)
        forbidden |=
            CONSTRUCT_CRITICAL | CONSTRUCT_ORDERED | CONSTRUCT_TASK | CONSTRUCT_PARALLEL_FOR;
    return forbidden;
}

/* What the directive lacks around it, or NULL. */
static const char *missing_surrounding(Directive *directive)
{
    Directive *outer = directive->outer;
    if (directive->constructs == CONSTRUCT_SECTION)
        return outer && (outer->constructs & CONSTRUCT_SECTIONS) ? NULL : "'sections'";
    if (directive->constructs == CONSTRUCT_ORDERED && outer &&
        !find_clause(directive, CLAUSE_SIMD)) {
        outer = enclosing_directive(outer, CONSTRUCTS_WITH_LOOP | CONSTRUCT_PARALLEL);
        return !outer || find_clause(outer, CLAUSE_ORDERED) ? NULL
                                                            : "a loop with an 'ordered' clause";
    }
    if (directive->cancelled && !cancelled_directive(directive))
        return directive->cancelled == CONSTRUCT_TASKGROUP ? "a task"
                                                           : "the construct that it names";
    return NULL;
}

static void check_nesting(Reader *reader, Location location)
{
    Directive *directive = reader->directive;
    const char *title = directive_title(reader->sema, directive);
    unsigned forbidden =
        directive->constructs & CONSTRUCTS_DECLARING ? 0 : forbidden_surroundings(directive);
    for (Directive *outer = directive->outer; outer; outer = outer->outer) {
        bool would_deadlock = directive->constructs == CONSTRUCT_CRITICAL &&
                              outer->constructs == CONSTRUCT_CRITICAL &&
                              outer->name == directive->name;
        if ((outer->constructs & forbidden) || would_deadlock) {
            reader_error(reader, location, "%s cannot be nested in %s%s", title,
                         directive_title(reader->sema, outer),
                         would_deadlock ? " of the same name" : "");
            note_at(reader->sema->context, outer->statement->location, "which begins here");
            return;
        }
        if (outer->constructs & CONSTRUCT_PARALLEL)
            forbidden = 0;
    }
    const char *missing = missing_surrounding(directive);
    if (missing)
        reader_error(reader, location, "%s must be directly inside %s", title, missing);
    else if (directive->cancelled)
        cancelled_directive(directive)->is_cancellable = true;
}

void begin_directive(Sema *sema, Statement *statement, const TokenList *tokens)
{
    Reader reader = begin_reading(sema, tokens);
    Directive *directive = reader.directive = create_directive(sema, statement);
    accept_word(&reader, "omp");
    Token first = peek_token(&reader, 0);
    const struct DirectiveName *name = accept_directive_name(&reader);
    if (!name) {
        if (first.kind == TOKEN_END)
            reader_error(&reader, first.location, "expected an OpenMP directive");
        else
            reader_error(&reader, first.location, "the OpenMP directive '%s' is not supported",
                         token_spelling(first));
        return;
    }
    directive->constructs = name->constructs;
    directive->spelling = name->spelling;
    if (!statement) {
        if (name->constructs & CONSTRUCTS_DECLARING)
            read_arguments(&reader);
        else
            reader_error(&reader, first.location, "%s must be inside a function",
                         directive_title(sema, directive));
        return;
    }
    directive->outer = directive_around(sema, statement);
    sema->function.scope = directive->outer_scope;
    read_arguments(&reader);
    sema->function.scope = statement->scope;
    if (!reader.has_failed)
        check_nesting(&reader, first.location);
    directive->is_erroneous = reader.has_failed;
}

/* ---- Jumps out of a construct ---- */

typedef struct JumpCheck {
    Walker walker;
    Sema *sema;
    Directive *directive;
    Map is_inside; /* by statement: the labels, and what `break` or `continue` may name */
    Vector(Statement *) jumps;
} JumpCheck;

static bool collect_jumps(Walker *walker, Statement *statement)
{
    JumpCheck *check = (JumpCheck *)walker;
    Arena *arena = &check->sema->temporary;
    switch (statement->kind) {
    case STATEMENT_GOTO:
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
    case STATEMENT_COMPUTED_GOTO:
    case STATEMENT_RETURN: vector_push(arena, &check->jumps, statement); return true;
    case STATEMENT_WHILE:
    case STATEMENT_DO:
    case STATEMENT_FOR:
    case STATEMENT_SWITCH:
    case STATEMENT_LABEL:
        if (statement->kind == STATEMENT_LABEL && statement->label->is_address_taken)
            error_at(check->sema->context, statement->location,
                     "the address of a label in %s cannot be taken",
                     directive_title(check->sema, check->directive));
        map_place(arena, &check->is_inside, pointer_key(statement))->number = true;
        return true;
    /* These have had their own check, which is stricter. */
    default:
        return statement->kind != STATEMENT_DIRECTIVE && statement->kind != STATEMENT_PARALLEL_FOR;
    }
}

/* The keyword of a jump that leaves the construct, or NULL. */
static const char *leaving_keyword(const JumpCheck *check, const Statement *jump)
{
    const Statement *target = jump->kind == STATEMENT_GOTO ? jump->label->statement : jump->target;
    bool stays = map_get(&check->is_inside, pointer_key(target)).number;
    switch (jump->kind) {
    case STATEMENT_GOTO: return stays ? NULL : "goto";
    case STATEMENT_CONTINUE: return stays ? NULL : "continue";
    case STATEMENT_BREAK:
        for_each (loop, &check->directive->loops)
            stays &= loop->statement != target;
        return stays ? NULL : "break";
    default: return "return";
    }
}

static void check_jumps(Sema *sema, Directive *directive)
{
    JumpCheck check = {{.visit_statement = collect_jumps}, .sema = sema, .directive = directive};
    walk_statement(&check.walker, directive->statement->body);
    for_each (place, &check.jumps) {
        const Statement *jump = *place;
        if (jump->kind == STATEMENT_COMPUTED_GOTO) {
            error_at(sema->context, jump->location, "a computed 'goto' in %s is not supported",
                     directive_title(sema, directive));
        } else if (leaving_keyword(&check, jump)) {
            error_at(sema->context, jump->location, "'%s' cannot leave %s",
                     leaving_keyword(&check, jump), directive_title(sema, directive));
            note_at(sema->context, directive->statement->location, "which begins here");
        }
    }
}

/* ---- Finishing ---- */

/* Applies `default(none)`, `default(private)` and `default(firstprivate)`. */
static void apply_default(Sema *sema, Directive *directive)
{
    const Clause *clause = find_clause(directive, CLAUSE_DEFAULT);
    if (!clause || clause->choice == DEFAULT_SHARED)
        return;
    Clause setting = *clause;
    Statement *statement = directive->statement;
    ExpressionList names = find_free_variables(sema->tree, statement->body, statement->scope);
    for_each (name, &names) {
        Declaration *variable = (*name)->declaration;
        bool is_inner_static = variable->storage == STORAGE_LOCAL_STATIC &&
                               !variable->is_implicit && is_in_scope(variable, statement->scope);
        if (!variable->name || variable->is_implicit || variable->is_thread_local ||
            is_inner_static || privatizes(directive, variable) ||
            find_listing(directive, CLAUSE_SHARED, variable))
            continue;
        if (setting.choice != DEFAULT_NONE) {
            ClauseKind kind =
                setting.choice == DEFAULT_PRIVATE ? CLAUSE_PRIVATE : CLAUSE_FIRSTPRIVATE;
            vector_push(
                sema->tree, &directive->clauses,
                (Clause){.kind = kind, .location = (*name)->location, .variable = variable});
        } else if (!(variable->type->qualifiers & QUALIFIER_CONST)) {
            reject(sema, *name, "'%s' must be listed as shared or private", variable->name->text);
            note_at(sema->context, setting.location, "because of this 'default(none)'");
        }
    }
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
        check_jumps(sema, directive);
        apply_default(sema, directive);
    }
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
