/* Parsing the command line by the option table. */
#include "driver/options/table.h"
#include "middle/pass.h"
#include "support/file.h"
#include "support/spelling.h"
#include "support/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_RESPONSE_FILES = 1000 };

static const struct {
    const char *language, *ending;
    InputKind kind;
} languages[] = {
    {"mc", ".mc", INPUT_MINI_C},
    {"mc", ".MC", INPUT_MINI_C},
    {"c", ".c", INPUT_C},
    {"c-header", ".h", INPUT_HEADER},
    {"cpp-output", ".i", INPUT_PREPROCESSED},
    {"ir", ".ir", INPUT_IR},
    {"assembler-with-cpp", ".S", INPUT_RAW_ASSEMBLY},
    {"assembler-with-cpp", ".sx", INPUT_RAW_ASSEMBLY},
    {"assembler", ".s", INPUT_ASSEMBLY},
};

InputKind kind_of_language(const char *language)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (!strcmp(language, languages[i].language))
            return languages[i].kind;
    return INPUT_BY_NAME;
}

InputKind kind_of_path(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (ends_with(path, languages[i].ending))
            return languages[i].kind;
    return INPUT_LINKER_FILE;
}

/* Reads one argument of a response file, where quotes and backslashes protect white space. */
static const char *read_argument(Arena *arena, const char **text)
{
    Buffer argument = {0};
    const char *next = *text;
    for (char quote = 0; *next && (quote || !isspace((uint8_t)*next)); next++) {
        if (*next == '\\' && next[1])
            buffer_char(&argument, *++next);
        else if (quote ? *next == quote : *next == '"' || *next == '\'')
            quote = quote ? 0 : *next;
        else
            buffer_char(&argument, *next);
    }
    *text = next;
    const char *copy = arena_string(arena, argument.bytes, argument.length);
    buffer_free(&argument);
    return copy;
}

/* An @FILE that cannot be read stays an argument, as in gcc. */
static void add_argument(Context *context, StringList *list, const char *argument,
                         unsigned *files_left)
{
    Buffer contents = {0};
    if (*argument != '@' || !load_file(argument + 1, &contents)) {
        vector_push(&context->arena, list, argument);
        buffer_free(&contents);
        return;
    }
    const char *text = arena_string(&context->arena, contents.bytes, contents.length);
    const char *format = foreign_format(&contents);
    buffer_free(&contents);
    if (format)
        fatal_at(context, NO_LOCATION, "'%s' is %s", argument + 1, format);
    skip_prefix(&text, BYTE_ORDER_MARK);
    if (!(*files_left)--)
        fatal_at(context, NO_LOCATION, "%s: more than %d response files", argument,
                 MAX_RESPONSE_FILES);
    while (*(text += strspn(text, " \t\r\n\f\v")))
        add_argument(context, list, read_argument(&context->arena, &text), files_left);
}

/* How much of `text` the option's name covers, or zero if it does not match. */
static size_t match_option(const Option *option, const char *text, bool *is_opposite)
{
    enum { FAMILY = sizeof "-f" - 1 };
    const char *spelling = option->spelling, *rest = text;
    if (option->form == FORM_HEADING || text[1] != spelling[1])
        return 0;
    rest += FAMILY;
    *is_opposite = option->form == FORM_SWITCH && skip_prefix(&rest, "no-");
    if (!skip_prefix(&rest, spelling + FAMILY))
        return 0;
    return !*rest || option->form == FORM_JOINED || option->form == FORM_EITHER ? rest - text : 0;
}

static OptionUse find_option(const char *text)
{
    OptionUse use = {.text = text};
    size_t longest = 0;
    for (const Option *option = option_table; option->spelling; option++) {
        bool is_opposite;
        size_t length = match_option(option, text, &is_opposite);
        if (length <= longest)
            continue;
        longest = length;
        use = (OptionUse){option, text, option->form >= FORM_JOINED ? text + length : NULL,
                          is_opposite};
    }
    return use;
}

/* Whether gcc also takes the option with a second dash. */
static bool has_long_form(const char *text)
{
    return starts_with(text, "-print-") || starts_with(text, "-pedantic") ||
           !strcmp(text, "-shared") || !strcmp(text, "-static") || !strcmp(text, "-ansi");
}

/* With a suggestion, if there is an option of a similar name. */
static void report_unknown_option(Options *options, const char *text)
{
    Arena *arena = &options->context->arena;
    const char *equals = strchr(text, '='), *value = equals ? equals + 1 : "";
    SpellingSearch search = {.typed = arena_string(arena, text, strlen(text) - strlen(value))};
    for (const Option *option = option_table; option->spelling; option++) {
        if (option->form != FORM_HEADING && option->action != ACTION_REFUSE)
            consider_spelling(&search, option->spelling);
        if (option->form == FORM_SWITCH)
            consider_spelling(
                &search, arena_format(arena, "%.2sno-%s", option->spelling, option->spelling + 2));
    }
    for (PassId pass = NO_PASS + 1; pass < PASS_COUNT; pass++)
        consider_spelling(&search, arena_format(arena, "-fno-%s", pass_table[pass].name));
    const char *hint =
        search.best ? arena_format(arena, "; did you mean '%s%s'?", search.best, value) : "";
    error_at(options->context, NO_LOCATION, "unrecognized command-line option '%s'%s", text, hint);
}

static void apply_option(Options *options, OptionUse use)
{
    const Option *option = use.option;
    void *field = (char *)options + option->field;
    int number = use.is_opposite ? option->opposite : option->number;
    switch (option->action) {
    case ACTION_NONE: break;
    case ACTION_UNKNOWN: report_unknown_option(options, use.text); break;
    case ACTION_REFUSE:
        error_at(options->context, NO_LOCATION, "'%s' is not supported", use.text);
        break;
    case ACTION_BOOLEAN: *(bool *)field = number; break;
    case ACTION_NUMBER: memcpy(field, &number, sizeof number); break;
    case ACTION_STRING: *(const char **)field = use.value; break;
    case ACTION_APPEND:
        vector_push(&options->context->arena, (StringList *)field, use.value);
        break;
    case ACTION_CALL: option->call(options, use); break;
    }
}

static void add_file(Options *options, const char *path)
{
    InputKind kind = options->forced_kind ? options->forced_kind : kind_of_path(path);
    vector_push(&options->context->arena, &options->inputs, (InputFile){kind, path});
}

/* Obeys -fPASS or -fno-PASS, if `text` is one of these. */
static bool switch_named_pass(Options *options, const char *text)
{
    bool is_off = skip_prefix(&text, "-fno-");
    PassId pass = is_off || skip_prefix(&text, "-f") ? find_pass(text) : NO_PASS;
    if (!pass)
        return false;
    if (is_off && !pass_table[pass].is_optional)
        error_at(options->context, NO_LOCATION, "the pass '%s' cannot be turned off", text);
    options->code.is_disabled[pass] = is_off;
    return true;
}

static void parse_arguments(Options *options, const StringList *arguments)
{
    for (uint32_t i = 0; i < arguments->count; i++) {
        const char *text = arguments->items[i];
        if (text[0] != '-' || !text[1]) {
            add_file(options, text);
            continue;
        }
        if (switch_named_pass(options, text))
            continue;
        OptionUse use = find_option(text);
        if (!use.option && starts_with(text, "--") && has_long_form(text + 1))
            use = find_option(text + 1);
        if (!use.option) {
            report_unknown_option(options, text);
        } else if (use.option->form < FORM_SEPARATE || *use.value) {
            apply_option(options, use);
        } else if (++i < arguments->count) {
            use.value = arguments->items[i];
            apply_option(options, use);
        } else {
            error_at(options->context, NO_LOCATION, "missing %s after '%s'", use.option->value_name,
                     text);
        }
    }
}

static bool terminal_has_colour(void)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && terminal && strcmp(terminal, "dumb") != 0 &&
           isatty(STDERR_FILENO);
}

static void finish_diagnostics(Options *options)
{
    Diagnostics *diagnostics = &options->diagnostics;
    diagnostics->use_colour = is_on(options->colour, terminal_has_colour());

    for (RemarkKind kind = 0; kind < REMARK_KIND_COUNT; kind++) {
        const char *pattern = options->remark_patterns[kind];
        if (!pattern)
            continue;
        if (regcomp(&options->remark_matchers[kind], pattern, REG_EXTENDED | REG_NOSUB) == 0)
            diagnostics->remark_patterns[kind] = &options->remark_matchers[kind];
        else
            error_at(options->context, NO_LOCATION, "-Rpass: '%s' is no regular expression",
                     pattern);
    }

    /* The driver's own messages follow the same options. */
    Diagnostics *own = &options->context->diagnostics, so_far = *own;
    *own = *diagnostics;
    own->fatal_exit = so_far.fatal_exit;
    own->error_count = so_far.error_count;
}

/* As in aarch64-linux-gnu-minicc. */
static const char *target_in_program_name(Arena *arena, const char *path)
{
    const char *name = base_name(path), *suffix = strstr(name, "-minicc");
    return suffix ? arena_string(arena, name, suffix - name) : NULL;
}

void parse_options(Options *options, Context *context, int count, char **arguments)
{
    *options = (Options){.context = context,
                         .target_name = target_in_program_name(&context->arena, arguments[0]),
                         .sysroot = "",
                         .language.standard = STANDARD_C17,
                         .diagnostics.error_limit = DEFAULT_ERROR_LIMIT,
                         .link.is_pie = true};
    StringList expanded = {0};
    unsigned files_left = MAX_RESPONSE_FILES;
    int i = 1;
    for (; i < count && strcmp(arguments[i], "--") != 0; i++)
        add_argument(context, &expanded, arguments[i], &files_left);
    /* As in gcc, what is passed to the preprocessor comes after every -D, -U and -I. */
    while (expanded.count) {
        parse_arguments(options, &expanded);
        expanded = options->preprocessor_options;
        options->preprocessor_options = (StringList){0};
    }
    for (i++; i < count; i++) {
        if (options->run)
            vector_push(&context->arena, &options->run_arguments, arguments[i]);
        else
            add_file(options, arguments[i]);
    }
    finish_diagnostics(options);
    /* gdb finds the end of a prologue by the instructions that set up the frame pointer. */
    options->code.keep_frame_pointer = !is_on(options->omit_frame_pointer, options->code.level > 0);
}

void free_options(Options *options)
{
    buffer_free(&options->macro_commands);
    buffer_free(&options->dependency_targets);
    for (RemarkKind kind = 0; kind < REMARK_KIND_COUNT; kind++)
        if (options->diagnostics.remark_patterns[kind])
            regfree(&options->remark_matchers[kind]);
}
