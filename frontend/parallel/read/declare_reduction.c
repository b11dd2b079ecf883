/* `#pragma omp declare reduction`. Its expressions are kept as tokens and parsed again for each
 * variable that uses them, which gives each use a tree of its own with the variable's type. */
#include "frontend/parallel/read/reader.h"
#include "frontend/parallel/state.h"
#include "frontend/parse/parse.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/scope.h"

struct DeclaredReduction {
    const char *name;
    const CType *type;
    TokenList combiner, initializer;
    Vector(Declaration *) meanings; /* of the names in those, where it is declared */
    const Declaration *function;    /* in which it is declared, or NULL */
    const Scope *scope;
    DeclaredReduction *older;
};

static Declaration *declare_operand(Sema *sema, const char *name, const CType *type,
                                    Location location)
{
    Declaration *operand =
        new_declaration(sema, DECLARATION_VARIABLE, STORAGE_AUTOMATIC,
                        intern_string(&sema->context->names, name), type, location);
    operand->is_implicit = true;
    bind_declaration(sema, operand);
    return operand;
}

static Formula parse_formula(Reader *reader, const TokenList *tokens, const CType *type,
                             const char *target, const char *source)
{
    Sema *sema = reader->sema;
    Location end = token_end(vector_last(tokens));
    open_scope(sema);
    Formula formula = {NULL, declare_operand(sema, target, type, end),
                       declare_operand(sema, source, type, end)};
    formula.expression =
        value_of(sema, parse_expression_tokens(sema, tokens->items, tokens->count, end));
    close_scope(sema);
    reader->has_failed |= is_erroneous(formula.expression);
    return formula;
}

static void parse_formulas(Reader *reader, const DeclaredReduction *reduction, Clause *clause)
{
    const CType *type = reduction->type;
    open_scope(reader->sema);
    for_each (meaning, &reduction->meanings)
        bind_declaration(reader->sema, *meaning);
    clause->combiner = parse_formula(reader, &reduction->combiner, type, "omp_out", "omp_in");
    if (reduction->initializer.count)
        clause->initializer =
            parse_formula(reader, &reduction->initializer, type, "omp_priv", "omp_orig");
    close_scope(reader->sema);
}

static void keep_meanings(Sema *sema, DeclaredReduction *reduction, const TokenList *formula)
{
    for_each (token, formula) {
        Declaration *meaning =
            token->kind == TOKEN_IDENTIFIER ? lookup_name(sema, token->name) : NULL;
        if (meaning)
            vector_push(&sema->permanent, &reduction->meanings, meaning);
    }
}

static bool is_visible(const Sema *sema, const DeclaredReduction *reduction)
{
    if (!reduction->function)
        return true;
    if (reduction->function != sema->function.definition.declaration)
        return false;
    const Scope *scope = sema->function.scope;
    while (scope && scope != reduction->scope)
        scope = scope->parent;
    return scope != NULL;
}

bool apply_declared_reduction(Reader *reader, Token name, const CType *type, Clause *clause)
{
    Sema *sema = reader->sema;
    const DeclaredReduction *reduction = parallel_state(sema)->reductions;
    while (reduction &&
           !(strcmp(reduction->name, token_spelling(name)) == 0 &&
             types_are_compatible(reduction->type, type) && is_visible(sema, reduction)))
        reduction = reduction->older;
    if (reduction) {
        /* The formulas run inside the construct, so their temporaries belong there. */
        Scope *scope = sema->function.scope;
        sema->function.scope = reader->directive->statement->scope;
        parse_formulas(reader, reduction, clause);
        sema->function.scope = scope;
    }
    return reduction != NULL;
}

/* The tokens up to the closing parenthesis, in the permanent arena. `omp_priv = {...}` is no
 * expression, and becomes `omp_priv = (__typeof__(omp_priv)){...}`. */
static TokenList keep_formula(Reader *reader)
{
    Sema *sema = reader->sema;
    const Token *first = reader->next;
    do
        take_operand_tokens(reader);
    while (accept_token(reader, TOKEN_COMMA));
    if (first == reader->next)
        reader_error(reader, peek_token(reader, 0).location, "expected an expression");

    TokenList kept = {0};
    for (const Token *token = first; token < reader->next; token++) {
        if (token == first + 2 && token[-1].kind == TOKEN_ASSIGN &&
            token->kind == TOKEN_LEFT_BRACE) {
            Token open = {.kind = TOKEN_LEFT_PAREN, .location = token->location};
            Token close = {.kind = TOKEN_RIGHT_PAREN, .location = token->location};
            Token keyword = {.kind = TOKEN_IDENTIFIER,
                             .location = token->location,
                             .name = intern_string(&sema->context->names, "__typeof__")};
            Token cast[] = {open, keyword, open, *first, close, close};
            for (size_t i = 0; i < COUNT_OF(cast); i++)
                vector_push(&sema->permanent, &kept, cast[i]);
        }
        vector_push(&sema->permanent, &kept, *token);
    }
    expect_punctuator(reader, TOKEN_RIGHT_PAREN);
    return kept;
}

static void declare_reduction(Reader *reader, DeclaredReduction reduction,
                              const TokenList *type_name)
{
    Sema *sema = reader->sema;
    const CType *type = reduction.type = parse_type_tokens(sema, type_name->items, type_name->count,
                                                           token_end(vector_last(type_name)));
    reader->has_failed |= type->kind == CTYPE_ERROR;
    if (type->qualifiers || !ctype_is_complete(type) || type->kind == CTYPE_ARRAY ||
        type->kind == CTYPE_FUNCTION)
        reader_error(reader, type_name->items->location, "cannot declare a reduction for %s",
                     quoted_type(sema, type));
    if (reader->has_failed)
        return;
    sema->unevaluated++;
    parse_formulas(reader, &reduction, &(Clause){0});
    sema->unevaluated--;
    keep_meanings(sema, &reduction, &reduction.combiner);
    keep_meanings(sema, &reduction, &reduction.initializer);
    ParallelState *state = parallel_state(sema);
    reduction.older = state->reductions;
    state->reductions = arena_copy(&sema->permanent, &reduction, sizeof reduction);
}

/* (name: type, ...: combiner) initializer(expression) */
void read_reduction_declaration(Reader *reader)
{
    Sema *sema = reader->sema;
    expect_punctuator(reader, TOKEN_LEFT_PAREN);
    Location location = peek_token(reader, 0).location;
    TokenList name = take_operand_tokens(reader);
    if (name.count != 1)
        reader_error(reader, location, "expected an operator or a name for the reduction");
    expect_punctuator(reader, TOKEN_COLON);
    Vector(TokenList) types = {0};
    do {
        vector_push(&sema->temporary, &types, take_operand_tokens(reader));
        if (!vector_last(&types).count)
            reader_error(reader, peek_token(reader, 0).location, "expected a type");
    } while (accept_token(reader, TOKEN_COMMA));
    expect_punctuator(reader, TOKEN_COLON);

    DeclaredReduction reduction = {.combiner = keep_formula(reader),
                                   .function = sema->function.definition.declaration};
    if (reduction.function)
        reduction.scope = reader->directive->outer_scope->parent;
    if (accept_word(reader, "initializer")) {
        expect_punctuator(reader, TOKEN_LEFT_PAREN);
        reduction.initializer = keep_formula(reader);
    }
    if (reader->has_failed)
        return;
    reduction.name = token_spelling(name.items[0]);
    for_each (type_name, &types)
        declare_reduction(reader, reduction, type_name);
}
