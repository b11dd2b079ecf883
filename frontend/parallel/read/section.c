/* Array sections, such as `a[start:length]`, in `reduction` and `depend` clauses. */
#include "frontend/parallel/read/reader.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/expression/query.h"
#include "frontend/tree/constant.h"

typedef struct Section {
    Expression *start, *length; /* the length is NULL if it was left out */
    bool has_colon;
} Section;

/* What follows a `[`. */
static Section read_section(Reader *reader)
{
    Sema *sema = reader->sema;
    Token token = peek_token(reader, 0);
    SourceRange range = {token.location, token.location};
    Section section = {token.kind == TOKEN_COLON ? integer_node(sema, sema->types.ptrdiff, 0, range)
                                                 : expect_integer(reader),
                       NULL, accept_token(reader, TOKEN_COLON)};
    if (!section.has_colon)
        section.length = integer_node(sema, sema->types.ptrdiff, 1, range);
    else if (peek_token(reader, 0).kind != TOKEN_RIGHT_BRACKET)
        section.length = expect_integer(reader);
    expect_punctuator(reader, TOKEN_RIGHT_BRACKET);
    return section;
}

static Expression *compute(Sema *sema, Expression *left, Operator operation, Expression *right)
{
    return check_binary(sema, operation, left, right, right->location);
}

static Expression *length_of(Sema *sema, const CType *array, Location location)
{
    SourceRange range = {location, location};
    return compute(sema, size_node(sema, array, range), OPERATOR_DIVIDE,
                   size_node(sema, array->base, range));
}

/* Goes one dimension down, into `array`. A section is contiguous, so the lengths multiply. */
static void add_dimension(Sema *sema, Clause *clause, const CType *array, Section section)
{
    if (!section.length)
        section.length = compute(sema, length_of(sema, array, clause->location), OPERATOR_SUBTRACT,
                                 section.start);
    if (clause->length) {
        Expression *skipped = compute(sema, clause->value, OPERATOR_MULTIPLY,
                                      length_of(sema, array, clause->location));
        section.start = compute(sema, skipped, OPERATOR_ADD, section.start);
        section.length = compute(sema, clause->length, OPERATOR_MULTIPLY, section.length);
    }
    clause->value = section.start;
    clause->length = section.length;
}

/* Zero unless the bound is there and is a constant. */
static Int128 known_bound(const Expression *bound)
{
    Uint128 value;
    return bound && evaluate_integer(bound, &value) ? (Int128)value : 0;
}

static bool is_out_of_bounds(Section section, const CType *type)
{
    Int128 start = known_bound(section.start), length = known_bound(section.length);
    return length < 0 || (type->kind == CTYPE_ARRAY &&
                          (start < 0 || (type->has_length && start + length > type->length)));
}

const CType *read_reduced_sections(Reader *reader, Clause *clause)
{
    Sema *sema = reader->sema;
    const CType *type = clause->variable->type;
    Location location = clause->location;
    for (; accept_token(reader, TOKEN_LEFT_BRACKET); type = type->base) {
        Section section = read_section(reader);
        if (type->kind != CTYPE_ARRAY && (clause->length || type->kind != CTYPE_POINTER))
            reader_error(reader, location, "%s has no sections", quoted_type(sema, type));
        else if (!section.length && !(type->kind == CTYPE_ARRAY && ctype_is_complete(type)))
            reader_error(reader, location, "a section of %s needs a length",
                         quoted_type(sema, type));
        else if (is_out_of_bounds(section, type))
            reader_error(reader, location, "this section is not within %s",
                         quoted_type(sema, type));
        if (reader->has_failed)
            return type;
        add_dimension(sema, clause, type, section);
    }
    Expression *zero =
        integer_node(sema, sema->types.ptrdiff, 0, (SourceRange){location, location});
    for (; clause->length && type->kind == CTYPE_ARRAY; type = type->base)
        add_dimension(sema, clause, type, (Section){.start = zero});
    return innermost_element(type);
}

TokenList without_section_lengths(Reader *reader, TokenList tokens)
{
    Arena *arena = reader->sema->tree;
    TokenList kept = {0};
    Reader item = {reader->sema, reader->directive, tokens.items, tokens.items + tokens.count,
                   false};
    while (item.next < item.end) {
        Token token = *item.next++;
        vector_push(arena, &kept, token);
        if (token.kind != TOKEN_LEFT_BRACKET)
            continue;
        TokenList start = take_operand_tokens(&item);
        for_each (part, &start)
            vector_push(arena, &kept, *part);
        if (!start.count)
            vector_push(arena, &kept,
                        (Token){.kind = TOKEN_NUMBER,
                                .location = token.location,
                                .name = intern_string(&reader->sema->context->names, "0")});
        if (accept_token(&item, TOKEN_COLON) && peek_token(&item, 0).kind != TOKEN_RIGHT_BRACKET)
            expect_integer(&item);
    }
    reader->has_failed |= item.has_failed;
    return kept;
}
