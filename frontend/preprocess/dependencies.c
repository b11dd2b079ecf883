/* The output of -M: a make rule that lists the files that a compilation read. */
#include "frontend/preprocess/internal.h"
#include "support/text.h"

enum { LINE_WIDTH = 76 };

void print_make_word(Buffer *out, const char *path)
{
    size_t backslashes = 0; /* they are special only before a blank */
    for (; *path; path++) {
        bool is_blank = *path == ' ' || *path == '\t';
        for (size_t i = 0; is_blank && i < backslashes; i++)
            buffer_char(out, '\\');
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        if (is_blank || *path == '#' || *path == ':')
            buffer_char(out, '\\');
        else if (*path == '$')
            buffer_char(out, '$');
        /* Make has no way to quote a newline, but a wildcard matches one. */
        buffer_char(out, *path == '\n' ? '?' : *path);
    }
}

static void print_path(Buffer *out, const Name *path)
{
    const char *text = path->text;
    while (skip_prefix(&text, "./"))
        text += strspn(text, "/");
    print_make_word(out, text);
}

void print_dependencies(const Preprocessor *preprocessor, Buffer *out,
                        const DependencyOptions *options)
{
    size_t line_start = out->length;
    buffer_format(out, "%s:", options->targets);
    for_each (dependency, &preprocessor->dependencies) {
        if (dependency->is_system && !options->has_system_headers)
            continue;
        if (out->length - line_start + dependency->path->length > LINE_WIDTH) {
            buffer_string(out, " \\\n");
            line_start = out->length;
        }
        buffer_char(out, ' ');
        print_path(out, dependency->path);
    }
    buffer_char(out, '\n');

    for_each (dependency, &preprocessor->dependencies) {
        if (!options->has_phony_targets || dependency->path == preprocessor->main_file.path ||
            (dependency->is_system && !options->has_system_headers))
            continue;
        print_path(out, dependency->path);
        buffer_string(out, ":\n");
    }
}
