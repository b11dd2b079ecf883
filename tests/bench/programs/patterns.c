/* A backtracking matcher for regular expressions, run over each line of a text. */
#include "random.h"

#include <stdbool.h>
#include <stdio.h>

static const char *after_atom(const char *pattern)
{
    if (*pattern == '\\')
        return pattern + 2;
    if (*pattern == '[')
        while (*pattern != ']')
            pattern++;
    return pattern + 1;
}

static bool in_set(const char *set, char character)
{
    bool is_negated = *set == '^';
    for (set += is_negated; *set != ']'; set++) {
        if (set[1] == '-' ? character >= set[0] && character <= set[2] : character == *set)
            return !is_negated;
        if (set[1] == '-')
            set += 2;
    }
    return is_negated;
}

static bool atom_matches(const char *atom, char character)
{
    if (character == '\n' || character == '\0')
        return false;
    switch (*atom) {
    case '.': return true;
    case '[': return in_set(atom + 1, character);
    case '\\': return atom[1] == 'w' ? character >= 'a' && character <= 'z' : character == atom[1];
    default: return character == *atom;
    }
}

/* The end of the match that starts at `text`, or null. */
static const char *match(const char *pattern, const char *text)
{
    if (!*pattern)
        return text;
    if (*pattern == '$')
        return *text == '\n' ? text : NULL;
    const char *rest = after_atom(pattern);
    if (*rest != '*' && *rest != '+' && *rest != '?')
        return atom_matches(pattern, *text) ? match(rest, text + 1) : NULL;

    int count = 0;
    while ((*rest != '?' || count < 1) && atom_matches(pattern, text[count]))
        count++;
    for (; count >= (*rest == '+'); count--) {
        const char *end = match(rest + 1, text + count);
        if (end)
            return end;
    }
    return NULL;
}

int main(void)
{
    static const char *const patterns[] = {"t[aeiou]n\\w* s", "\\w+ka \\w+$", "[^ ]*o[b-g]a?[r-t]",
                                           "h.*w.*k[io]", "[a-f]+[m-p]+u ?n"};
    static char text[2500000];
    fill_with_text(text, sizeof text, 6);
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        long count = 0;
        for (const char *next = text; *next;) {
            const char *end = match(patterns[i], next);
            count += end != NULL;
            next = end ? end : next + 1;
        }
        printf("%ld ", count);
    }
    putchar('\n');
    return 0;
}
