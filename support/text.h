/* Small questions about zero-terminated strings. */
#pragma once

#include <stdbool.h>
#include <string.h>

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

/* What follows the last slash. */
static inline const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
