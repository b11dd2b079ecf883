/* The expression of an #if (C11 6.10.1), by precedence climbing in intmax_t and uintmax_t. */
#include "frontend/lex/literal.h"
#include "frontend/preprocess/internal.h"
#include "support/text.h"

enum { MAX_CONDITION_NESTING = 2000 };

typedef struct Number {
    uint64_t bits;
    bool is_unsigned;
} Number;

typedef struct Evaluator {
    Preprocessor *preprocessor;
    Token token; /* the next one */
    uint32_t depth;
    uint32_t unevaluated; /* how many of the &&, || and ?: around us have decided without us */
    bool has_failed;      /* from then on, every token reads as the end of the line */
} Evaluator;

enum { COMMA_PRECEDENCE = 1, CONDITIONAL_PRECEDENCE, UNARY_PRECEDENCE = 13 };

static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_COMMA] = COMMA_PRECEDENCE,
    [TOKEN_QUESTION] = CONDITIONAL_PRECEDENCE,
    [TOKEN_OR_OR] = 3,
    [TOKEN_AND_AND] = 4,
    [TOKEN_BAR] = 5,
    [TOKEN_CARET] = 6,
    [TOKEN_AMPERSAND] = 7,
    [TOKEN_EQUAL] = 8,
    [TOKEN_NOT_EQUAL] = 8,
    [TOKEN_LESS] = 9,
    [TOKEN_GREATER] = 9,
    [TOKEN_LESS_EQUAL] = 9,
    [TOKEN_GREATER_EQUAL] = 9,
    [TOKEN_SHIFT_LEFT] = 10,
    [TOKEN_SHIFT_RIGHT] = 10,
    [TOKEN_PLUS] = 11,
    [TOKEN_MINUS] = 11,
    [TOKEN_STAR] = 12,
    [TOKEN_SLASH] = 12,
    [TOKEN_PERCENT] = 12,
};

static Number signed_number(int64_t value)
{
    return (Number){value, false};
}

static Token advance(Evaluator *evaluator)
{
    Token token = evaluator->token;
    if (!evaluator->has_failed)
        evaluator->token = next_expanded(evaluator->preprocessor);
    return token;
}

static Number fail(Evaluator *evaluator, Token token, const char *problem)
{
    if (!evaluator->has_failed && ends_line(token))
        error_at(evaluator->preprocessor->context, token.location, "%s the end of the line",
                 problem);
    else if (!evaluator->has_failed)
        error_at(evaluator->preprocessor->context, token.location, "%s '%s'", problem,
                 token_spelling(token));
    evaluator->has_failed = true;
    evaluator->token.kind = TOKEN_NEWLINE;
    return signed_number(0);
}

static bool is_integer_suffix(const char *suffix)
{
    static const char *const suffixes[] = {"", "u", "l", "ul", "lu", "ll", "ull", "llu"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (!strcasecmp(suffix, suffixes[i]))
            return true;
    return false;
}

/* Moves `*text` past the prefix that gives the base. */
static unsigned read_base(const char **text)
{
    if (**text != '0')
        return 10;
    if (skip_prefix(text, "0x") || skip_prefix(text, "0X"))
        return 16;
    return skip_prefix(text, "0b") || skip_prefix(text, "0B") ? 2 : 8;
}

static Number integer_value(Evaluator *evaluator, Token token)
{
    const char *next = token.name->text;
    unsigned base = read_base(&next);
    const char *digits = next;
    Uint128 value = 0;
    for (; digit_value(*next) < base || *next == '\''; next++) {
        if (*next != '\'')
            value = value * base + digit_value(*next);
        if (value > UINT64_MAX)
            return fail(evaluator, token, "no integer type can hold");
    }
    if (next == digits || !is_integer_suffix(next))
        return fail(evaluator, token, "expected an integer constant, not");
    return (Number){value, value > INT64_MAX || strpbrk(next, "uU")};
}

static Number character_number(const Preprocessor *preprocessor, Token token)
{
    const PreprocessOptions *options = preprocessor->options;
    int64_t value =
        character_value(preprocessor->context, token, options->language->char_is_signed);
    Encoding encoding = literal_encoding(token);
    if (encoding == ENCODING_WIDE && options->target->layout.wchar_is_signed)
        return signed_number(sign_extend(value, 32));
    return (Number){value, encoding != ENCODING_PLAIN};
}

/* `defined` is the next token. */
static Number evaluate_defined(Evaluator *evaluator)
{
    Preprocessor *preprocessor = evaluator->preprocessor;
    Token name = next_unexpanded(preprocessor);
    bool has_parentheses = name.kind == TOKEN_LEFT_PAREN;
    if (has_parentheses)
        name = next_unexpanded(preprocessor);
    if (name.kind != TOKEN_IDENTIFIER)
        return fail(evaluator, name, "expected a macro name before");
    if (has_parentheses) {
        Token closing = next_unexpanded(preprocessor);
        if (closing.kind != TOKEN_RIGHT_PAREN)
            return fail(evaluator, closing, "expected ')' before");
    }
    bool is_defined = !is_poisoned(preprocessor, name) && macro_named(preprocessor, name.name);
    advance(evaluator);
    return signed_number(is_defined);
}

static Number evaluate_identifier(Evaluator *evaluator, Token token)
{
    Preprocessor *preprocessor = evaluator->preprocessor;
    if (preprocessor->options->language->standard >= STANDARD_C23 &&
        (is_word(token, "true") || is_word(token, "false")))
        return signed_number(is_word(token, "true"));
    if (evaluator->token.kind == TOKEN_LEFT_PAREN)
        return fail(evaluator, token, "there is no function-like macro");
    if (!evaluator->unevaluated)
        warning_at(preprocessor->context, WARNING_UNDEF, token.location,
                   "'%s' is not defined, and counts as 0", token.name->text);
    return signed_number(0);
}

static Number evaluate(Evaluator *evaluator, unsigned least_precedence);

static Number evaluate_until(Evaluator *evaluator, TokenKind end, const char *problem)
{
    Number value = evaluate(evaluator, COMMA_PRECEDENCE);
    return evaluator->token.kind == end ? value : fail(evaluator, evaluator->token, problem);
}

static Number evaluate_operand(Evaluator *evaluator)
{
    if (evaluator->token.name == evaluator->preprocessor->defined)
        return evaluate_defined(evaluator);
    Token token = advance(evaluator);
    Number value;
    switch (token.kind) {
    case TOKEN_NUMBER: return integer_value(evaluator, token);
    case TOKEN_CHARACTER: return character_number(evaluator->preprocessor, token);
    case TOKEN_IDENTIFIER: return evaluate_identifier(evaluator, token);
    case TOKEN_PLUS: return evaluate(evaluator, UNARY_PRECEDENCE);
    case TOKEN_NOT: return signed_number(!evaluate(evaluator, UNARY_PRECEDENCE).bits);
    case TOKEN_MINUS:
    case TOKEN_TILDE:
        value = evaluate(evaluator, UNARY_PRECEDENCE);
        return (Number){token.kind == TOKEN_MINUS ? -value.bits : ~value.bits, value.is_unsigned};
    case TOKEN_LEFT_PAREN:
        value = evaluate_until(evaluator, TOKEN_RIGHT_PAREN, "expected ')' before");
        advance(evaluator);
        return value;
    default: return fail(evaluator, token, "expected a value before");
    }
}

static Int128 widen(uint64_t bits, bool is_unsigned)
{
    return is_unsigned ? (Int128)bits : (Int128)(int64_t)bits;
}

/* A negative count shifts the other way. */
static Number shift_left(Number value, Int128 count)
{
    if (count >= 0)
        return (Number){count < 64 ? value.bits << count : 0, value.is_unsigned};
    return (Number){widen(value.bits, value.is_unsigned) >> MIN(-count, 64), value.is_unsigned};
}

static Number apply(Evaluator *evaluator, Token operation, Number left, Number right)
{
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    Int128 a = widen(left.bits, is_unsigned), b = widen(right.bits, is_unsigned);
    switch (operation.kind) {
    case TOKEN_OR_OR: return signed_number(a || b);
    case TOKEN_AND_AND: return signed_number(a && b);
    case TOKEN_EQUAL: return signed_number(a == b);
    case TOKEN_NOT_EQUAL: return signed_number(a != b);
    case TOKEN_LESS: return signed_number(a < b);
    case TOKEN_GREATER: return signed_number(a > b);
    case TOKEN_LESS_EQUAL: return signed_number(a <= b);
    case TOKEN_GREATER_EQUAL: return signed_number(a >= b);
    case TOKEN_BAR: return (Number){a | b, is_unsigned};
    case TOKEN_CARET: return (Number){a ^ b, is_unsigned};
    case TOKEN_AMPERSAND: return (Number){a & b, is_unsigned};
    case TOKEN_PLUS: return (Number){a + b, is_unsigned};
    case TOKEN_MINUS: return (Number){a - b, is_unsigned};
    case TOKEN_STAR: return (Number){left.bits * right.bits, is_unsigned};
    case TOKEN_SHIFT_LEFT: return shift_left(left, widen(right.bits, right.is_unsigned));
    case TOKEN_SHIFT_RIGHT: return shift_left(left, -widen(right.bits, right.is_unsigned));
    case TOKEN_COMMA: return right;
    default:
        if (b)
            return (Number){operation.kind == TOKEN_SLASH ? a / b : a % b, is_unsigned};
        return evaluator->unevaluated ? (Number){0, is_unsigned}
                                      : fail(evaluator, operation, "division by zero in");
    }
}

static Number evaluate_choice(Evaluator *evaluator, bool condition)
{
    evaluator->unevaluated += !condition;
    Number yes = evaluate_until(evaluator, TOKEN_COLON, "expected ':' before");
    advance(evaluator);
    evaluator->unevaluated += condition - !condition;
    Number no = evaluate(evaluator, CONDITIONAL_PRECEDENCE);
    evaluator->unevaluated -= condition;
    return (Number){condition ? yes.bits : no.bits, yes.is_unsigned || no.is_unsigned};
}

static Number evaluate(Evaluator *evaluator, unsigned least_precedence)
{
    if (++evaluator->depth > MAX_CONDITION_NESTING)
        fatal_at(evaluator->preprocessor->context, evaluator->token.location,
                 "the condition is nested more than %d deep", MAX_CONDITION_NESTING);
    Number left = evaluate_operand(evaluator);
    while (precedences[evaluator->token.kind] >= least_precedence) {
        Token operation = advance(evaluator);
        if (operation.kind == TOKEN_QUESTION) {
            left = evaluate_choice(evaluator, left.bits != 0);
            continue;
        }
        bool is_decided = operation.kind == (left.bits ? TOKEN_OR_OR : TOKEN_AND_AND);
        evaluator->unevaluated += is_decided;
        Number right = evaluate(evaluator, precedences[operation.kind] + 1);
        evaluator->unevaluated -= is_decided;
        left = apply(evaluator, operation, left, right);
    }
    evaluator->depth--;
    return left;
}

int64_t evaluate_directive_condition(Preprocessor *preprocessor, TokenKind end)
{
    Evaluator evaluator = {.preprocessor = preprocessor};
    advance(&evaluator);
    Number value = evaluate_until(&evaluator, end, "expected an operator before");
    return evaluator.has_failed ? 0 : value.bits;
}
