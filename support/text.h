/* Small questions about zero-terminated strings. */
#pragma once

#include "support/vector.h"

#include <ctype.h>

typedef Vector(const char *) StringList;

static inline bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

static inline bool ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && !strcmp(text + length - suffix_length, suffix);
}

/* Moves `*text` past `prefix`, if it starts with it. */
static inline bool skip_prefix(const char **text, const char *prefix)
{
    if (!starts_with(*text, prefix))
        return false;
    *text += strlen(prefix);
    return true;
}

/* Whether the byte can be in a name: an ASCII letter or digit, `_`, or a part of a UTF-8 character.
 */
static inline bool is_word_byte(char byte)
{
    return isalnum((uint8_t)byte) || byte == '_' || byte & 0x80;
}

/* Of a digit in any base up to 16. Anything else gives 16, which no base has. */
static inline unsigned digit_value(char character)
{
    if (!isxdigit((uint8_t)character))
        return 16;
    return character <= '9' ? character - '0' : tolower(character) - 'a' + 10;
}

/* What follows the last slash. */
static inline const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Applies to `path` the last of `maps`, each "OLD=NEW", whose OLD it starts with. */
static inline const char *remap_path(Arena *arena, const StringList *maps, const char *path)
{
    for_each_reversed (map, maps) {
        const char *equals = strrchr(*map, '=');
        if (equals && !strncmp(path, *map, equals - *map))
            return arena_format(arena, "%s%s", equals + 1, path + (equals - *map));
    }
    return path;
}
