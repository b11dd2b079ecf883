/* The stack of files that are being read. At its bottom come, one after another: the predefined
 * macros, the prelude, the macros of the command line, the files of -include, and the main file. */
#include "frontend/preprocess/internal.h"
#include "support/file.h"
#include "support/utf8.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_INCLUDE_DEPTH = 200, MAX_INCLUSIONS = 1 << 20 };

static void replace_trigraphs(Buffer *contents)
{
    static const char thirds[] = "=(/)'<!>-", meanings[] = "#[\\]^{|}~";
    char *out = buffer_text(contents);
    const char *end = out + contents->length;
    for (const char *next = out; next < end; next++) {
        const char *third =
            next[0] == '?' && next[1] == '?' && next[2] ? strchr(thirds, next[2]) : NULL;
        *out++ = third ? meanings[third - thirds] : *next;
        next += third ? 2 : 0;
    }
    contents->length = out - contents->bytes;
}

static SourceText *read_text(Preprocessor *preprocessor, const Name *path, bool is_standard_input,
                             Location location)
{
    Buffer contents = {0};
    SourceText *text = NULL;
    bool is_read = is_standard_input ? load_descriptor(STDIN_FILENO, &contents)
                                     : load_file(path->text, &contents);
    const char *problem = is_read ? foreign_format(&contents) : strerror(errno);
    if (!problem) {
        if (preprocessor->options->has_trigraphs)
            replace_trigraphs(&contents);
        text = source_text_create(&preprocessor->context->sources, contents.bytes, contents.length);
    }
    buffer_free(&contents);
    if (problem)
        fatal_at(preprocessor->context, location, is_read ? "'%s' is %s" : "cannot read '%s': %s",
                 path->text, problem);
    return text;
}

Header *header_at(Preprocessor *preprocessor, const Name *path)
{
    Header *header = map_get(&preprocessor->headers_by_path, pointer_key(path)).pointer;
    if (header)
        return header;
    struct stat status;
    if (stat(path->text, &status) != 0)
        return NULL;
    if (S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return NULL;
    }

    Arena *arena = preprocessor->arena;
    MapValue *known = map_place(arena, &preprocessor->headers_by_identity, file_identity(&status));
    if (!known->pointer)
        known->pointer = arena_copy(arena, &(Header){.modified = status.st_mtime}, sizeof *header);
    map_place(arena, &preprocessor->headers_by_path, pointer_key(path))->pointer = known->pointer;
    return known->pointer;
}

bool has_read_file(Preprocessor *preprocessor, const char *path)
{
    const Header *header =
        header_at(preprocessor, intern_string(&preprocessor->context->names, path));
    return header && header->text && header->text->length;
}

void add_dependency(Preprocessor *preprocessor, const Name *path, bool is_system)
{
    if (!map_place(preprocessor->arena, &preprocessor->listed_paths, pointer_key(path))->number++)
        vector_push(preprocessor->arena, &preprocessor->dependencies,
                    (Dependency){path, is_system});
}

static void enter_text(Preprocessor *preprocessor, FoundFile found, SourceText *text,
                       Location included_at)
{
    Context *context = preprocessor->context;
    if (preprocessor->inputs.count > MAX_INCLUDE_DEPTH)
        fatal_at(context, included_at, "#include is nested more than %d deep", MAX_INCLUDE_DEPTH);
    SourceFile *file =
        source_add_file(&context->sources, found.path, text, included_at, found.is_system);
    if (!file || ++preprocessor->inclusion_count > MAX_INCLUSIONS)
        fatal_at(context, included_at, "the translation unit exceeds the limit of 2 GB or %d files",
                 MAX_INCLUSIONS);

    if (preprocessor->inputs.count)
        current_input(preprocessor)->lexer = preprocessor->lexer;
    lexer_start(&preprocessor->lexer, text->bytes, text->length, file->start);
    vector_push(preprocessor->arena, &preprocessor->inputs,
                (Input){.file = file,
                        .header = found.header,
                        .next_folder = found.next_folder,
                        .outer_conditionals = preprocessor->conditionals.count,
                        .first_token = lex_ahead(&preprocessor->lexer).location,
                        .is_system = found.is_system});
}

bool enter_file(Preprocessor *preprocessor, FoundFile found, Location included_at)
{
    Header *header = found.header;
    if (header->is_once || (header->guard && macro_named(preprocessor, header->guard)))
        return false;
    if (!header->text)
        header->text = read_text(preprocessor, found.path, false, included_at);
    add_dependency(preprocessor, found.path, found.is_system);
    enter_text(preprocessor, found, header->text, included_at);
    return true;
}

static void enter_string(Preprocessor *preprocessor, const char *title, const char *string)
{
    Context *context = preprocessor->context;
    SourceText *text = source_text_create(&context->sources, string, strlen(string));
    enter_text(preprocessor, (FoundFile){.path = intern_string(&context->names, title)}, text,
               NO_LOCATION);
}

static void enter_predefined(Preprocessor *preprocessor)
{
    Buffer text = {0};
    if (!preprocessor->options->is_preprocessed)
        print_predefined_macros(&text, preprocessor->options);
    enter_string(preprocessor, "<built-in>", buffer_text(&text));
    buffer_free(&text);
}

static FoundFile require_file(Preprocessor *preprocessor, const char *path, bool is_system)
{
    FoundFile found = {.path = intern_string(&preprocessor->context->names, path),
                       .is_system = is_system};
    found.header = header_at(preprocessor, found.path);
    if (!found.header)
        fatal_at(preprocessor->context, NO_LOCATION, "cannot read '%s': %s", path, strerror(errno));
    return found;
}

void open_main_file(Preprocessor *preprocessor, const char *path)
{
    bool is_standard_input = !strcmp(path, "-");
    FoundFile *found = &preprocessor->main_file;
    if (is_standard_input) {
        found->path = intern_string(&preprocessor->context->names, "<stdin>");
        found->header = arena_new(preprocessor->arena, Header);
    } else {
        *found = require_file(preprocessor, path, false);
        add_dependency(preprocessor, found->path, false);
    }
    found->header->text = read_text(preprocessor, found->path, is_standard_input, NO_LOCATION);
    enter_predefined(preprocessor);
}

/* Enters the text that follows the one that has ended at the bottom of the stack. */
static void enter_next_stage(Preprocessor *preprocessor)
{
    const PreprocessOptions *options = preprocessor->options;
    if (preprocessor->stage == STAGE_PREDEFINED && options->prelude) {
        preprocessor->stage = STAGE_PRELUDE;
        enter_file(preprocessor, require_file(preprocessor, options->prelude, true), NO_LOCATION);
        return;
    }
    if (preprocessor->stage < STAGE_COMMAND_LINE) {
        preprocessor->stage = STAGE_COMMAND_LINE;
        enter_string(preprocessor, "<command-line>",
                     options->command_line ? options->command_line : "");
        return;
    }
    preprocessor->stage = STAGE_FORCED_INCLUDES;
    while (preprocessor->forced_includes_done < options->forced_includes.count) {
        const char *path = options->forced_includes.items[preprocessor->forced_includes_done++];
        if (enter_file(preprocessor, find_forced_file(preprocessor, path), NO_LOCATION))
            return;
    }
    preprocessor->stage = STAGE_MAIN;
    enter_text(preprocessor, preprocessor->main_file, preprocessor->main_file.header->text,
               NO_LOCATION);
}

bool advance_input(Preprocessor *preprocessor)
{
    while (preprocessor->conditionals.count > current_input(preprocessor)->outer_conditionals)
        error_at(preprocessor->context, vector_pop(&preprocessor->conditionals).location,
                 "this conditional has no #endif");
    if (preprocessor->inputs.count == 1 && preprocessor->stage == STAGE_MAIN)
        return false;
    if (--preprocessor->inputs.count)
        preprocessor->lexer = current_input(preprocessor)->lexer;
    else
        enter_next_stage(preprocessor);
    return true;
}
