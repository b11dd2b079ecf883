/* Reading and checking the clauses of an OpenMP directive. */
#include "frontend/parallel/read/reader.h"
#include "frontend/parse/parse.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/type/derive.h"

static void add_clause(Reader *reader, Clause clause)
{
    if (!reader->has_failed)
        vector_push(reader->sema->tree, &reader->directive->clauses, clause);
}

static Expression *expect_positive(Reader *reader, ClauseKind kind)
{
    Expression *value = expect_integer(reader);
    if (value->kind == EXPRESSION_INTEGER && (Int128)value->integer <= 0)
        reader_error(reader, value->location, "the amount in '%s' must be positive",
                     clause_spelling(kind));
    return value;
}

/* ---- Clauses with one argument ---- */

static void read_nothing(Reader *reader, Clause clause)
{
    add_clause(reader, clause);
}

static void read_integer(Reader *reader, Clause clause)
{
    clause.value = clause.kind == CLAUSE_NUM_THREADS ? expect_positive(reader, clause.kind)
                                                     : expect_integer(reader);
    add_clause(reader, clause);
}

static void read_constant(Reader *reader, Clause clause)
{
    clause.value = expect_positive(reader, clause.kind);
    if (clause.value->kind != EXPRESSION_INTEGER)
        reader_error(reader, clause.value->location, "'%s' needs a constant",
                     clause_spelling(clause.kind));
    add_clause(reader, clause);
}

static void read_condition(Reader *reader, Clause clause)
{
    clause.value = check_condition(reader->sema, expect_expression(reader));
    add_clause(reader, clause);
}

/* The constructs that the clause is for. */
static unsigned read_if_modifier(Reader *reader)
{
    static const struct {
        const char *word;
        Construct construct;
    } modifiers[] = {
        {"parallel", CONSTRUCT_PARALLEL}, {"simd", CONSTRUCT_SIMD},     {"task", CONSTRUCT_TASK},
        {"taskloop", CONSTRUCT_TASKLOOP}, {"cancel", CONSTRUCT_CANCEL},
    };
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (accept_modifier(reader, modifiers[i].word))
            return modifiers[i].construct;
    return reader->directive->constructs;
}

static void read_if(Reader *reader, Clause clause)
{
    clause.choice = read_if_modifier(reader);
    if (!(clause.choice & reader->directive->constructs))
        reader_error(reader, clause.location, "this 'if' is for another construct than '%s'",
                     reader->directive->spelling);
    for_each (earlier, &reader->directive->clauses)
        if (earlier->kind == CLAUSE_IF && (earlier->choice & clause.choice))
            reader_error(reader, clause.location, "more than one 'if' clause");
    read_condition(reader, clause);
}

static void read_task_count(Reader *reader, Clause clause)
{
    clause.is_strict = accept_modifier(reader, "strict");
    clause.value = expect_positive(reader, clause.kind);
    add_clause(reader, clause);
}

static void read_default(Reader *reader, Clause clause)
{
    static const char *const words[] = {"shared", "none", "private", "firstprivate", NULL};
    clause.choice = expect_one_of(reader, words, "default");
    add_clause(reader, clause);
}

static void read_binding(Reader *reader, Clause clause)
{
    static const char *const words[] = {"primary", "master", "close", "spread", NULL};
    clause.choice = expect_one_of(reader, words, "binding");
    add_clause(reader, clause);
}

static void read_schedule(Reader *reader, Clause clause)
{
    static const char *const words[] = {"static", "dynamic", "guided", "runtime", "auto", NULL};
    bool has_modifier = false;
    do {
        bool is_monotonic = accept_word(reader, "monotonic");
        clause.is_strict |= is_monotonic;
        has_modifier |=
            is_monotonic || accept_word(reader, "nonmonotonic") || accept_word(reader, "simd");
    } while (has_modifier && accept_token(reader, TOKEN_COMMA));
    if (has_modifier)
        expect_punctuator(reader, TOKEN_COLON);
    clause.choice = expect_one_of(reader, words, "schedule");
    if (clause.choice < SCHEDULE_RUNTIME && accept_token(reader, TOKEN_COMMA))
        clause.value = expect_positive(reader, clause.kind);
    add_clause(reader, clause);
}

/* ---- Lists of variables ---- */

static bool may_list_together(ClauseKind a, ClauseKind b)
{
    return MAX(a, b) > CLAUSE_COPYPRIVATE ||
           (MIN(a, b) == CLAUSE_FIRSTPRIVATE && MAX(a, b) == CLAUSE_LASTPRIVATE);
}

/* Why the clause cannot list its variable, or NULL. */
static const char *objection_to(const Clause *clause)
{
    const CType *type = clause->variable->type;
    bool is_thread_local = clause->variable->is_thread_local;
    if (clause->kind == CLAUSE_COPYIN)
        return is_thread_local ? NULL : "is not threadprivate";
    if (clause->kind <= CLAUSE_SHARED && is_thread_local)
        return "is threadprivate";
    if (!makes_private(clause->kind))
        return NULL;
    if (!ctype_is_complete(type))
        return "has an incomplete type";
    if (clause->kind != CLAUSE_FIRSTPRIVATE && (type->qualifiers & QUALIFIER_CONST) &&
        !clause->length)
        return "is const";
    if (clause->kind == CLAUSE_LINEAR && !ctype_is_integer(type) && type->kind != CTYPE_POINTER)
        return "is neither an integer nor a pointer";
    return NULL;
}

static void add_listing(Reader *reader, Clause clause)
{
    if (reader->has_failed)
        return;
    const char *name = clause.variable->name->text, *objection = objection_to(&clause);
    if (objection)
        reader_error(reader, clause.location, "'%s' %s, so '%s' cannot list it", name, objection,
                     clause_spelling(clause.kind));
    for_each (earlier, &reader->directive->clauses)
        if (earlier->variable == clause.variable && !may_list_together(earlier->kind, clause.kind))
            reader_error(reader, clause.location, "'%s' is already listed in '%s'", name,
                         clause_spelling(earlier->kind));
    add_clause(reader, clause);
}

static void read_variables(Reader *reader, Clause clause)
{
    Token first = peek_token(reader, 0);
    if (clause.kind == CLAUSE_LASTPRIVATE && accept_modifier(reader, "conditional"))
        reader_error(reader, first.location, "'lastprivate' with 'conditional' is not supported");
    do {
        clause.location = peek_token(reader, 0).location;
        clause.variable = expect_variable(reader);
        add_listing(reader, clause);
    } while (accept_token(reader, TOKEN_COMMA));
}

/* `list` or `list: amount` */
static void read_with_amount(Reader *reader, Clause clause)
{
    uint32_t first = reader->directive->clauses.count;
    read_variables(reader, clause);
    Expression *amount = accept_token(reader, TOKEN_COLON) ? expect_integer(reader) : NULL;
    for (uint32_t i = first; i < reader->directive->clauses.count; i++)
        reader->directive->clauses.items[i].value = amount;
}

/* ---- reduction ---- */

static ReductionKind built_in_reduction(Token name)
{
    static const struct {
        const char *spelling;
        ReductionKind kind;
    } rows[] = {
        {"+", REDUCTION_SUM},          {"-", REDUCTION_SUM},         {"*", REDUCTION_PRODUCT},
        {"&", REDUCTION_AND},          {"|", REDUCTION_OR},          {"^", REDUCTION_XOR},
        {"&&", REDUCTION_LOGICAL_AND}, {"||", REDUCTION_LOGICAL_OR}, {"min", REDUCTION_MINIMUM},
        {"max", REDUCTION_MAXIMUM},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (strcmp(token_spelling(name), rows[i].spelling) == 0)
            return rows[i].kind;
    return REDUCTION_NONE;
}

static bool reduction_applies(ReductionKind kind, const CType *type)
{
    switch (kind) {
    case REDUCTION_NONE: return false;
    case REDUCTION_AND:
    case REDUCTION_OR:
    case REDUCTION_XOR: return ctype_is_integer(type);
    case REDUCTION_MINIMUM:
    case REDUCTION_MAXIMUM: return ctype_is_real(type);
    default: return ctype_is_arithmetic(type);
    }
}

static void read_reduced_variable(Reader *reader, Token name, Clause clause)
{
    clause.location = peek_token(reader, 0).location;
    clause.variable = expect_variable(reader);
    if (!clause.variable)
        return;
    const CType *type = unqualified_type(reader->sema, read_reduced_sections(reader, &clause));
    clause.choice = built_in_reduction(name);
    if (!reduction_applies(clause.choice, type)) {
        clause.choice = REDUCTION_DECLARED;
        if (!apply_declared_reduction(reader, name, type, &clause))
            reader_error(reader, clause.location, "there is no reduction '%s' for %s",
                         token_spelling(name), quoted_type(reader->sema, type));
    }
    add_listing(reader, clause);
}

static void read_reduction(Reader *reader, Clause clause)
{
    if (peek_token(reader, 1).kind == TOKEN_COMMA) {
        static const char *const modifiers[] = {"default", NULL};
        expect_one_of(reader, modifiers, "modifier");
        expect_punctuator(reader, TOKEN_COMMA);
    }
    Token name = peek_token(reader, 0);
    if (name.kind != TOKEN_IDENTIFIER && (name.kind == TOKEN_END || !built_in_reduction(name)))
        reader_error(reader, name.location, "expected an operator or the name of a reduction");
    else
        reader->next++;
    expect_punctuator(reader, TOKEN_COLON);
    do
        read_reduced_variable(reader, name, clause);
    while (accept_token(reader, TOKEN_COMMA));
}

/* ---- depend ---- */

static void read_depend(Reader *reader, Clause clause)
{
    static const char *const words[] = {"in", "out", "inout", "mutexinoutset", NULL};
    clause.choice = expect_one_of(reader, words, "dependence");
    expect_punctuator(reader, TOKEN_COLON);
    do {
        clause.location = peek_token(reader, 0).location;
        TokenList item = without_section_lengths(reader, take_operand_tokens(reader));
        if (!item.count)
            reader_error(reader, clause.location, "expected a variable or an array section");
        if (reader->has_failed)
            return;
        Expression *object = parse_expression_tokens(reader->sema, item.items, item.count,
                                                     peek_token(reader, 0).location);
        clause.value = check_address(reader->sema, object, clause.location);
        add_clause(reader, clause);
    } while (accept_token(reader, TOKEN_COMMA));
}

/* ---- The table ---- */

/* Its short names for the constructs. */
enum {
    PARALLEL = CONSTRUCT_PARALLEL,
    FOR = CONSTRUCT_FOR,
    SIMD = CONSTRUCT_SIMD,
    SECTIONS = CONSTRUCT_SECTIONS,
    SINGLE = CONSTRUCT_SINGLE,
    MASKED = CONSTRUCT_MASKED,
    CRITICAL = CONSTRUCT_CRITICAL,
    ORDERED = CONSTRUCT_ORDERED,
    ATOMIC = CONSTRUCT_ATOMIC,
    TASK = CONSTRUCT_TASK,
    TASKLOOP = CONSTRUCT_TASKLOOP,
    TASKWAIT = CONSTRUCT_TASKWAIT,
    FLUSH = CONSTRUCT_FLUSH,
    CANCEL = CONSTRUCT_CANCEL,
};

static const struct ClauseSyntax {
    const char *spelling;
    void (*read_argument)(Reader *reader, Clause clause);
    unsigned constructs;
} clause_syntax[CLAUSE_KIND_COUNT] = {
#define CLAUSE(identifier, spelling, argument, constructs) {spelling, read_##argument, constructs},
#include "frontend/parallel/clauses.def"
#undef CLAUSE
};

const char *clause_spelling(ClauseKind kind)
{
    return clause_syntax[kind].spelling;
}

static void read_clause(Reader *reader, ClauseKind kind, Location location)
{
    const struct ClauseSyntax *syntax = &clause_syntax[kind];
    const Directive *directive = reader->directive;
    bool ends_region = kind == CLAUSE_NOWAIT && (directive->constructs & CONSTRUCT_PARALLEL);
    if (!(syntax->constructs & directive->constructs) || ends_region)
        reader_error(reader, location, "'%s' is not a clause of '#pragma omp %s'", syntax->spelling,
                     directive->spelling);
    if (kind > CLAUSE_IF && find_clause(directive, kind))
        reader_error(reader, location, "more than one '%s' clause", syntax->spelling);

    bool has_argument = syntax->read_argument != read_nothing;
    if (has_argument)
        expect_punctuator(reader, TOKEN_LEFT_PAREN);
    else if (kind == CLAUSE_ORDERED && peek_token(reader, 0).kind == TOKEN_LEFT_PAREN)
        reader_error(reader, location, "'ordered' with a number of loops is not supported");
    if (!reader->has_failed)
        syntax->read_argument(reader, (Clause){.kind = kind, .location = location});
    if (has_argument)
        expect_punctuator(reader, TOKEN_RIGHT_PAREN);
}

static void check_exclusions(Reader *reader)
{
    static const ClauseKind exclusions[][2] = {
        {CLAUSE_COPYPRIVATE, CLAUSE_NOWAIT}, {CLAUSE_GRAINSIZE, CLAUSE_NUM_TASKS},
        {CLAUSE_REDUCTION, CLAUSE_NOGROUP},  {CLAUSE_READ, CLAUSE_WRITE},
        {CLAUSE_READ, CLAUSE_UPDATE},        {CLAUSE_READ, CLAUSE_CAPTURE},
        {CLAUSE_READ, CLAUSE_COMPARE},       {CLAUSE_READ, CLAUSE_RELEASE},
        {CLAUSE_WRITE, CLAUSE_UPDATE},       {CLAUSE_WRITE, CLAUSE_CAPTURE},
        {CLAUSE_WRITE, CLAUSE_COMPARE},      {CLAUSE_WRITE, CLAUSE_ACQUIRE},
    };
    for (size_t i = 0; i < COUNT_OF(exclusions); i++) {
        const Clause *second = find_clause(reader->directive, exclusions[i][1]);
        if (second && find_clause(reader->directive, exclusions[i][0]))
            reader_error(reader, second->location, "'%s' cannot be combined with '%s'",
                         clause_spelling(second->kind), clause_spelling(exclusions[i][0]));
    }
}

void read_clauses(Reader *reader)
{
    while (peek_token(reader, 0).kind != TOKEN_END) {
        accept_token(reader, TOKEN_COMMA);
        Token token = peek_token(reader, 0);
        ClauseKind kind = 0;
        while (kind < CLAUSE_KIND_COUNT && !accept_word(reader, clause_spelling(kind)))
            kind++;
        if (kind < CLAUSE_KIND_COUNT)
            read_clause(reader, kind, token.location);
        else if (token.kind == TOKEN_IDENTIFIER)
            reader_error(reader, token.location,
                         "'%s' is not a supported clause of '#pragma omp %s'", token.name->text,
                         reader->directive->spelling);
        else
            reader_error(reader, token.location, "expected a clause");
    }
    check_exclusions(reader);
}
