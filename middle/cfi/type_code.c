/* Compatibility of two types, by reading their codes side by side. */
#include "middle/cfi/type_code.h"

#include "support/text.h"

static const char marks[] = " *[](),";

/* A word, or else one mark. */
typedef struct Word {
    const char *start;
    size_t length;
} Word;

static Word take_word(const char **text)
{
    Word word = {*text, strcspn(*text, marks)};
    word.length += !word.length && **text;
    *text += word.length;
    return word;
}

static bool are_equal(Word a, Word b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

/* The integer type of an enumeration; any other word itself. */
static Word underlying(Word word)
{
    if (!starts_with(word.start, "enum:"))
        return word;
    const char *name = (const char *)memrchr(word.start, ':', word.length) + 1;
    return (Word){name, word.start + word.length - name};
}

/* An enumeration fits its integer type, but no other enumeration. */
static bool are_compatible(Word a, Word b)
{
    return are_equal(a, b) || are_equal(underlying(a), b) || are_equal(a, underlying(b));
}

static const char *end_of_type(const char *text)
{
    for (unsigned depth = 0; *text && (depth || !strchr(",)", *text)); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

/* Whether an argument can have this type after the default promotions. */
static bool survives_promotion(const char *parameter)
{
    static const char *const changed[] = {"...",           "bool",  "char",           "signed-char",
                                          "unsigned-char", "short", "unsigned-short", "float"};
    Word word = underlying(take_word(&parameter));
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        if (are_equal(word, (Word){changed[i], strlen(changed[i])}))
            return false;
    return true;
}

/* Moves to the end of a parameter list, and returns whether it fits one without a prototype. */
static bool skip_parameters(const char **text)
{
    bool fits = true;
    while (**text && **text != ')') {
        fits &= survives_promotion(*text);
        *text = end_of_type(*text);
        *text += **text == ',';
    }
    return fits;
}

bool is_callable_as(const char *call_type, const char *function_type)
{
    const char *a = call_type, *b = function_type;
    bool is_generalized = skip_prefix(&a, GENERALIZED_MARK);
    while (*a && *b) {
        if (is_generalized && *a == '*' && *b == '*') {
            a = end_of_type(a);
            b = end_of_type(b);
        } else if (*a == '?' || *b == '?') {
            if (!skip_parameters(&a) || !skip_parameters(&b))
                return false;
        } else if (starts_with(a, "[]") ? *b == '[' : starts_with(b, "[]") && *a == '[') {
            a += strcspn(a, "]");
            b += strcspn(b, "]");
        } else if (!are_compatible(take_word(&a), take_word(&b))) {
            return false;
        }
    }
    return *a == *b;
}
