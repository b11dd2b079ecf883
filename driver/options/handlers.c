/* The options that do more than store their value. */
#include "driver/options/handlers.h"

#include <ctype.h>
#include <stdlib.h>

static void reject_value(Options *options, OptionUse use)
{
    error_at(options->context, NO_LOCATION, "invalid or unsupported value in '%s'", use.text);
}

/* The value's place in `words`, which ends with NULL; after an error, zero. */
static int value_among(Options *options, OptionUse use, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (!strcmp(use.value, words[i]))
            return i;
    reject_value(options, use);
    return 0;
}

static uint32_t numeric_value(Options *options, OptionUse use)
{
    char *end;
    unsigned long number = strtoul(use.value, &end, 10);
    if (!isdigit((uint8_t)*use.value) || *end || number > UINT32_MAX)
        reject_value(options, use);
    return number;
}

StringList split_at_commas(Arena *arena, const char *text)
{
    StringList parts = {0};
    while (*text) {
        size_t length = strcspn(text, ",");
        vector_push(arena, &parts, arena_string(arena, text, length));
        text += length + (text[length] == ',');
    }
    return parts;
}

PassId require_pass(Context *context, const char *name)
{
    PassId pass = find_pass(name);
    if (!pass)
        error_at(context, NO_LOCATION, "there is no pass '%s'; --list-passes names them", name);
    return pass;
}

void choose_goal(Options *options, OptionUse use)
{
    options->goal = MAX(options->goal, (Goal)use.option->number);
}

void choose_language(Options *options, OptionUse use)
{
    options->forced_kind = kind_of_language(use.value);
    if (!options->forced_kind && strcmp(use.value, "none") != 0)
        error_at(options->context, NO_LOCATION, "language '%s' is not recognized", use.value);
}

void choose_standard(Options *options, OptionUse use)
{
    static const struct {
        const char *year;
        Standard standard;
    } years[] = {
        {"89", STANDARD_C89},     {"90", STANDARD_C89},   {"1990", STANDARD_C89},
        {"199409", STANDARD_C89}, {"99", STANDARD_C99},   {"9x", STANDARD_C99},
        {"1999", STANDARD_C99},   {"11", STANDARD_C11},   {"1x", STANDARD_C11},
        {"2011", STANDARD_C11},   {"17", STANDARD_C17},   {"18", STANDARD_C17},
        {"2017", STANDARD_C17},   {"2018", STANDARD_C17}, {"23", STANDARD_C23},
        {"2x", STANDARD_C23},     {"2024", STANDARD_C23},
    };
    const char *year = use.value ? use.value : "c89"; /* -ansi */
    bool is_strict = skip_prefix(&year, "c") || skip_prefix(&year, "iso9899:");
    if (is_strict || skip_prefix(&year, "gnu")) {
        for (size_t i = 0; i < COUNT_OF(years); i++) {
            if (!strcmp(year, years[i].year)) {
                options->language.standard = years[i].standard;
                options->language.is_strict = is_strict;
                return;
            }
        }
    }
    reject_value(options, use);
}

void choose_level(Options *options, OptionUse use)
{
    enum { HIGHEST_LEVEL = 3 };
    CodeOptions *code = &options->code;
    code->optimize_size = !strcmp(use.value, "s") || !strcmp(use.value, "z");
    options->is_level_fast = !strcmp(use.value, "fast");
    if (code->optimize_size) {
        code->level = 2;
    } else if (!*use.value || !strcmp(use.value, "g")) {
        code->level = 1;
    } else {
        uint32_t level = options->is_level_fast ? HIGHEST_LEVEL : numeric_value(options, use);
        code->level = MIN(level, (uint32_t)HIGHEST_LEVEL);
    }
}

void choose_debug_level(Options *options, OptionUse use)
{
    static const char *const levels[] = {"0",
                                         "",
                                         "1",
                                         "2",
                                         "3",
                                         "gdb0",
                                         "gdb",
                                         "gdb1",
                                         "gdb2",
                                         "gdb3",
                                         "dwarf",
                                         "dwarf-5",
                                         "line-tables-only",
                                         NULL};
    const char *level = levels[value_among(options, use, levels)];
    options->code.debug_info = options->language.debug_info = !ends_with(level, "0");
}

void choose_colour(Options *options, OptionUse use)
{
    static const char *const words[] = {
        [SETTING_DEFAULT] = "auto", [SETTING_OFF] = "never", [SETTING_ON] = "always", NULL};
    options->colour = value_among(options, use, words);
}

void choose_visibility(Options *options, OptionUse use)
{
    static const char *const words[] = {"default", "hidden", "protected", "internal", NULL};
    options->language.visibility = words[value_among(options, use, words)];
}

void choose_linker(Options *options, OptionUse use)
{
    static const char *const words[] = {"bfd", "gold", "lld", "mold", NULL};
    options->link.linker = words[value_among(options, use, words)];
}

void choose_openmp(Options *options, OptionUse use)
{
    static const char *const libraries[] = {"libgomp", NULL};
    options->language.openmp = true;
    options->link.uses_libgomp = value_among(options, use, libraries) == 0;
}

void choose_fast_math(Options *options, OptionUse use)
{
    options->fast_math = use.is_opposite ? SETTING_OFF : SETTING_ON;
    options->limits_fast_math = false;
}

void choose_contraction(Options *options, OptionUse use)
{
    static const char *const words[] = {"fast", "on", "off", NULL};
    options->contract_floats = value_among(options, use, words) == 0 ? SETTING_ON : SETTING_OFF;
}

/* Gives the macro `name` that value, or for zero none. */
static void set_feature_macro(Options *options, const char *name, int value)
{
    buffer_format(&options->macro_commands, "#undef %s\n", name);
    if (value)
        buffer_format(&options->macro_commands, "#define %s %d\n", name, value);
}

void choose_flow_protection(Options *options, OptionUse use)
{
    enum { BRANCHES = 1, RETURNS = 2 }; /* as in __CET__ */
    static const char *const words[] = {"none", "branch", "return", "full", NULL};
    int parts = use.value ? value_among(options, use, words) : BRANCHES | RETURNS;
    options->code.mark_branch_targets = parts & BRANCHES;
    options->code.protect_returns = parts & RETURNS;
    set_feature_macro(options, "__CET__", parts);
}

void choose_branch_protection(Options *options, OptionUse use)
{
    static const char *const words[] = {"none",        "bti",         "pac-ret", "standard",
                                        "pac-ret+bti", "bti+pac-ret", NULL};
    const char *word = words[value_among(options, use, words)];
    CodeOptions *code = &options->code;
    code->mark_branch_targets = strstr(word, "bti") || !strcmp(word, "standard");
    code->protect_returns = strstr(word, "pac-ret") || !strcmp(word, "standard");
    set_feature_macro(options, "__ARM_FEATURE_BTI_DEFAULT", code->mark_branch_targets);
    set_feature_macro(options, "__ARM_FEATURE_PAC_DEFAULT", code->protect_returns);
}

void choose_strict_overflow(Options *options, OptionUse use)
{
    options->language.wrapv = use.is_opposite;
}

/* Forgetting every library function is a safe way to forget one. */
void choose_no_builtins(Options *options, OptionUse use)
{
    options->language.no_builtins = options->code.freestanding = use.value || use.is_opposite;
}

void choose_freestanding(Options *options, OptionUse use)
{
    bool is_freestanding = use.option->number != use.is_opposite;
    options->language.is_freestanding = is_freestanding;
    options->language.no_builtins = options->code.freestanding = is_freestanding;
}

void choose_no_standard_libraries(Options *options, OptionUse use)
{
    options->link.omit_start_files = options->link.omit_libraries = true;
    options->link.is_relocatable |= use.option->number;
}

void choose_static_pie(Options *options, OptionUse use)
{
    (void)use;
    options->link.is_static = true;
    options->link.is_static_pie = true;
}

void ask_about(Options *options, OptionUse use)
{
    options->query = use.option->number;
    options->query_subject = use.value;
}

/* The comment keeps a last backslash from joining the next line. */
void define_macro(Options *options, OptionUse use)
{
    int length = strcspn(use.value, "=\n");
    const char *body = use.value[length] == '=' ? use.value + length + 1 : "1";
    buffer_format(&options->macro_commands, "#define %.*s %.*s%s\n", length, use.value,
                  (int)strcspn(body, "\n"), body, strchr(body, '\\') ? "/**/" : "");
}

void undefine_macro(Options *options, OptionUse use)
{
    buffer_format(&options->macro_commands, "#undef %.*s\n", (int)strcspn(use.value, "\n"),
                  use.value);
}

void map_file_prefix(Options *options, OptionUse use)
{
    vector_push(&options->context->arena, &options->preprocess.macro_prefix_maps, use.value);
    vector_push(&options->context->arena, &options->code.debug_prefix_maps, use.value);
}

void request_only_dependencies(Options *options, OptionUse use)
{
    options->goal = GOAL_DEPENDENCIES;
    options->dependencies = use.option->number;
}

void add_dependency_target(Options *options, OptionUse use)
{
    Buffer *targets = &options->dependency_targets;
    if (targets->length)
        buffer_char(targets, ' ');
    (use.option->number ? print_make_word : buffer_string)(targets, use.value);
}

/* Said to the preprocessor, -MD and -MMD take the name of the file. */
void pass_to_preprocessor(Options *options, OptionUse use)
{
    Arena *arena = &options->context->arena;
    StringList parts = use.option->form == FORM_JOINED ? split_at_commas(arena, use.value)
                                                       : (StringList){&use.value, 1, 1};
    for_each (part, &parts) {
        vector_push(arena, &options->preprocessor_options, *part);
        if (!strcmp(*part, "-MD") || !strcmp(*part, "-MMD"))
            vector_push(arena, &options->preprocessor_options, "-MF");
    }
}

void pass_to_assembler(Options *options, OptionUse use)
{
    StringList parts = split_at_commas(&options->context->arena, use.value);
    for_each (part, &parts)
        vector_push(&options->context->arena, &options->assembler_options, *part);
}

static void add_input(Options *options, InputKind kind, const char *text)
{
    vector_push(&options->context->arena, &options->inputs, (InputFile){kind, text});
}

void pass_list_to_linker(Options *options, OptionUse use)
{
    StringList parts = split_at_commas(&options->context->arena, use.value);
    for_each (part, &parts)
        add_input(options, INPUT_LINKER_OPTION, *part);
}

void pass_to_linker(Options *options, OptionUse use)
{
    add_input(options, INPUT_LINKER_OPTION, use.value);
}

void forward_to_linker(Options *options, OptionUse use)
{
    add_input(options, INPUT_LINKER_OPTION, use.option->spelling);
    add_input(options, INPUT_LINKER_OPTION, use.value);
}

void add_library(Options *options, OptionUse use)
{
    add_input(options, INPUT_LIBRARY, use.value);
}

/* Builds pass the warning flags of many compilers, so an unknown one is no mistake. */
void set_warning(Options *options, OptionUse use)
{
    apply_warning_option(&options->diagnostics, use.value);
}

void set_pedantic(Options *options, OptionUse use)
{
    apply_warning_option(&options->diagnostics, use.option->number ? "error=pedantic" : "pedantic");
}

void set_error_limit(Options *options, OptionUse use)
{
    options->diagnostics.error_limit = numeric_value(options, use);
}

/* Several options select the passes that any of them matches. */
void select_remarks(Options *options, OptionUse use)
{
    const char **pattern = &options->remark_patterns[use.option->number];
    const char *value = use.value ? use.value : ".";
    *pattern = *pattern ? arena_format(&options->context->arena, "%s|%s", *pattern, value) : value;
}

void switch_pass(Options *options, OptionUse use)
{
    options->code.is_disabled[find_pass(use.option->value_name)] = use.is_opposite;
}

void select_dumps(Options *options, OptionUse use)
{
    StringList names = split_at_commas(&options->context->arena, use.value);
    for_each (name, &names) {
        if (strcmp(*name, "all") == 0)
            memset(options->code.print_after, true, sizeof options->code.print_after);
        else
            options->code.print_after[require_pass(options->context, *name)] = true;
    }
}

void set_bisect_limit(Options *options, OptionUse use)
{
    options->code.bisect = true;
    options->code.bisect_limit = numeric_value(options, use);
}
