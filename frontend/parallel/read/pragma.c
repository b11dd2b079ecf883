/* Recognizing an OpenMP pragma: the name of its directive, and what follows that before the
 * clauses. */
#include "frontend/parallel/directive.h"
#include "frontend/parallel/read/reader.h"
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

bool read_directive(Sema *sema, Directive *directive, const TokenList *tokens)
{
    Reader reader = begin_reading(sema, tokens);
    reader.directive = directive;
    accept_word(&reader, "omp");
    Token first = peek_token(&reader, 0);
    const struct DirectiveName *name = accept_directive_name(&reader);
    if (!name) {
        if (first.kind == TOKEN_END)
            reader_error(&reader, first.location, "expected an OpenMP directive");
        else
            reader_error(&reader, first.location, "the OpenMP directive '%s' is not supported",
                         token_spelling(first));
        return false;
    }
    directive->constructs = name->constructs;
    directive->spelling = name->spelling;
    directive->location = first.location;
    if (directive->statement || (name->constructs & CONSTRUCTS_DECLARING))
        read_arguments(&reader);
    else
        reader_error(&reader, first.location, "%s must be inside a function",
                     directive_title(sema, directive));
    return !reader.has_failed;
}
