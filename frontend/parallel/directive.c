/* Recognizing directives, and seeing each through from its pragma to its expansion. */
#include "frontend/parallel/directive.h"

#include "frontend/parallel/expand.h"
#include "frontend/parallel/reader.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression.h"
#include "frontend/sema/scope.h"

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
        Token token = peek_token(reader, 0);
        const Declaration *before =
            token.kind == TOKEN_IDENTIFIER ? lookup_name(reader->sema, token.name) : NULL;
        bool is_too_late = before && before->is_referenced && !before->is_thread_local;
        Declaration *variable = expect_variable(reader);
        if (variable && variable->storage == STORAGE_AUTOMATIC)
            reader_error(reader, token.location,
                         "'%s' is not static, so it cannot be threadprivate", variable->name->text);
        else if (variable && is_too_late)
            reader_error(reader, token.location,
                         "'%s' must be made threadprivate before it is used", variable->name->text);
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

/* ---- Beginning ---- */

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
    directive->is_erroneous = reader.has_failed || !check_nesting(sema, directive, first.location);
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
        check_exits(sema, directive);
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
