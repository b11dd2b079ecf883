/* #include and #include_next (C11 6.10.2): reading the header's name and finding its file. */
#include "frontend/preprocess/internal.h"
#include "support/text.h"

#include <unistd.h>

Token read_header_name(Preprocessor *preprocessor)
{
    if (!preprocessor->frames.count) {
        Lexer ahead = preprocessor->lexer;
        Token token = lex_header_name(&ahead);
        if (token.kind == TOKEN_HEADER_NAME) {
            preprocessor->lexer = ahead;
            return token;
        }
    }

    Token first = next_expanded(preprocessor), token = first;
    if (first.kind == TOKEN_LESS) {
        Buffer text = {0};
        for (; !ends_line(token) && token.kind != TOKEN_GREATER;
             token = next_expanded(preprocessor))
            buffer_format(&text, "%s%s",
                          text.length > 1 && token.flags & TOKEN_AFTER_SPACE ? " " : "",
                          token_spelling(token));
        buffer_char(&text, '>');
        first.name = intern(&preprocessor->context->names, text.bytes, text.length);
        buffer_free(&text);
    }
    if ((first.kind == TOKEN_STRING && first.name->text[0] == '"') ||
        (first.kind == TOKEN_LESS && token.kind == TOKEN_GREATER))
        first.kind = TOKEN_HEADER_NAME;
    else
        error_at(preprocessor->context, first.location, "expected \"FILENAME\" or <FILENAME>");
    return first;
}

/* Asks the system only once, which spares most of the search for names such as <bits/types.h>. */
static bool is_missing_folder(Preprocessor *preprocessor, const char *path, size_t length)
{
    enum { UNKNOWN, PRESENT, MISSING };
    const Name *folder = intern(&preprocessor->context->names, path, length);
    MapValue *state =
        map_place(preprocessor->arena, &preprocessor->folder_states, pointer_key(folder));
    if (state->number == UNKNOWN)
        state->number = access(folder->text, F_OK) == 0 ? PRESENT : MISSING;
    return state->number == MISSING;
}

static FoundFile look_in(Preprocessor *preprocessor, const char *folder, size_t folder_length,
                         const char *name)
{
    Buffer path = {0};
    buffer_append(&path, folder, folder_length);
    if (folder_length && folder[folder_length - 1] != '/')
        buffer_char(&path, '/');
    buffer_string(&path, name);
    FoundFile found = {0};
    if (base_name(name) == name ||
        !is_missing_folder(preprocessor, path.bytes, path.length - strlen(base_name(name)))) {
        found.path = intern(&preprocessor->context->names, path.bytes, path.length);
        found.header = header_at(preprocessor, found.path);
    }
    buffer_free(&path);
    return found;
}

static FoundFile search_path(Preprocessor *preprocessor, const Name *name, uint32_t first_folder)
{
    uint64_t key = (uint64_t)first_folder << 32 | name->index;
    const FoundFile *known = map_get(&preprocessor->searches, key).pointer;
    if (known)
        return *known;

    const StringList *folders = &preprocessor->folders;
    FoundFile found = {0};
    for (uint32_t i = first_folder; i < folders->count && !found.header; i++) {
        found = look_in(preprocessor, folders->items[i], strlen(folders->items[i]), name->text);
        found.next_folder = i + 1;
        found.is_system = i >= folders->count - preprocessor->options->path.system.count;
    }
    map_place(preprocessor->arena, &preprocessor->searches, key)->pointer =
        arena_copy(preprocessor->arena, &found, sizeof found);
    return found;
}

/* First in the folder of the file at `neighbour`, and then along the whole path. */
static FoundFile search_beside(Preprocessor *preprocessor, const Name *name, const char *neighbour)
{
    FoundFile found =
        look_in(preprocessor, neighbour, base_name(neighbour) - neighbour, name->text);
    return found.header ? found : search_path(preprocessor, name, 0);
}

static const Name *without_delimiters(Preprocessor *preprocessor, Token header_name)
{
    return intern(&preprocessor->context->names, header_name.name->text + 1,
                  header_name.name->length - 2);
}

FoundFile find_header(Preprocessor *preprocessor, Token header_name, bool is_next)
{
    const Name *name = without_delimiters(preprocessor, header_name);
    const Input *input = current_input(preprocessor);
    FoundFile found;
    if (name->text[0] == '/')
        found = look_in(preprocessor, "", 0, name->text);
    else if (is_next)
        found = search_path(preprocessor, name, input->next_folder);
    else if (header_name.name->text[0] == '<')
        found = search_path(preprocessor, name, preprocessor->options->path.quoted.count);
    else
        found = search_beside(preprocessor, name, input->file->path->text);
    found.is_system |= input->is_system;
    return found;
}

FoundFile require_header(Preprocessor *preprocessor, Token header_name, bool is_next)
{
    FoundFile found = find_header(preprocessor, header_name, is_next);
    if (found.header)
        return found;
    const Name *name = without_delimiters(preprocessor, header_name);
    if (preprocessor->options->allow_missing_headers) {
        add_dependency(preprocessor, name, false);
        return found;
    }
    Location last = header_name.location + header_name.name->length - 1;
    if (header_name.name->text[0] == '<' && !location_is_in_macro(header_name.location))
        highlight(preprocessor->context, (SourceRange){header_name.location, last});
    fatal_at(preprocessor->context, header_name.location, "%s: No such file or directory",
             name->text);
}

void include_directive(Preprocessor *preprocessor, Token directive)
{
    Token name = read_header_name(preprocessor);
    if (name.kind != TOKEN_HEADER_NAME)
        return;
    expect_end_of_line(preprocessor, directive);
    end_directive(preprocessor);
    FoundFile found = require_header(preprocessor, name, is_word(directive, "include_next"));
    if (found.header)
        enter_file(preprocessor, found, name.location);
}

FoundFile find_forced_file(Preprocessor *preprocessor, const char *path)
{
    FoundFile found =
        search_beside(preprocessor, intern_string(&preprocessor->context->names, path), "");
    if (!found.header)
        fatal_at(preprocessor->context, NO_LOCATION, "-include %s: No such file or directory",
                 path);
    return found;
}
