/* --help, the manual page and bash completion: three renderings of the option table. */
#include "backend/backend.h"
#include "driver/options/queries.h"
#include "driver/options/table.h"
#include "middle/pass.h"

enum { HELP_COLUMN = 30, HELP_WIDTH = 100 };

static const char synopsis[] = "minicc [OPTION]... FILE...";
static const char description[] = "Compiles Mini-C (.mc) and C (.c, .i), assembles .s and .S "
                                  "files, and links them with any other\n"
                                  "files into a program. The file - is standard input, and @FILE "
                                  "stands for the arguments in FILE.\n";

static void print_usage(Buffer *out, const Option *option)
{
    const char *spelling = option->spelling;
    if (option->form == FORM_SWITCH)
        buffer_format(out, "%.2s[no-]%s", spelling, spelling + 2);
    else
        buffer_format(out, "%s%s%s", spelling, option->form >= FORM_SEPARATE ? " " : "",
                      option->form >= FORM_JOINED ? option->value_name : "");
}

/* Continues the line that starts at `line_start` with `text`, in the help's second column. */
static void print_wrapped(Buffer *out, size_t line_start, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, " "), column = out->length - line_start;
        if (column + 1 + length > HELP_WIDTH) {
            buffer_char(out, '\n');
            line_start = out->length;
            column = 0;
        }
        buffer_format(out, "%*s%.*s", column < HELP_COLUMN ? (int)(HELP_COLUMN - column) : 1, "",
                      (int)length, text);
        text += length + (text[length] == ' ');
    }
    buffer_char(out, '\n');
}

void print_help(Buffer *out)
{
    buffer_format(out, "Usage: %s\n%s", synopsis, description);
    for (const Option *option = option_table; option->spelling; option++) {
        size_t line_start = out->length;
        if (option->form == FORM_HEADING) {
            buffer_format(out, "\n%s:\n", option->spelling);
        } else if (option->help) {
            buffer_string(out, "  ");
            print_usage(out, option);
            print_wrapped(out, line_start, option->help);
        }
    }
}

/* In roff a plain - is a hyphen, which cannot be pasted into a command. */
static void print_roff(Buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_string(out, *text == '-' ? "\\-" : (char[]){*text, '\0'});
}

static void print_manual_entry(Buffer *out, const Option *option)
{
    Buffer usage = {0};
    print_usage(&usage, option);
    buffer_string(out, ".TP\n.B ");
    print_roff(out, buffer_text(&usage));
    buffer_char(out, '\n');
    print_roff(out, option->help);
    buffer_char(out, '\n');
    buffer_free(&usage);
}

void print_manual(Buffer *out)
{
    buffer_format(out,
                  ".TH MINICC 1 \"\" \"minicc %s\"\n"
                  ".SH NAME\nminicc \\- optimizing compiler for C and Mini-C\n"
                  ".SH SYNOPSIS\n%s\n.SH DESCRIPTION\n",
                  MINICC_VERSION, synopsis);
    print_roff(out, description);
    buffer_string(out, ".SH OPTIONS\n");
    for (const Option *option = option_table; option->spelling; option++) {
        if (option->form == FORM_HEADING)
            buffer_format(out, ".SS %s\n", option->spelling);
        else if (option->help)
            print_manual_entry(out, option);
    }
    buffer_string(
        out, ".SH ENVIRONMENT\n"
             ".TP\n.BR CPATH \", \" C_INCLUDE_PATH \", \" LIBRARY_PATH\n"
             "more folders for \\-I, \\-isystem and \\-L, separated by colons\n"
             ".TP\n.B TMPDIR\nthe folder for temporary files\n"
             ".TP\n.B SOURCE_DATE_EPOCH\nthe time for __DATE__ and __TIME__\n"
             ".TP\n.B NO_COLOR\nif not empty, turns colour off\n"
             ".SH EXIT STATUS\n0 on success, 1 on any error, and 4 on a bug in minicc itself.\n"
             "With \\-\\-run, that of the program.\n"
             ".SH SEE ALSO\n.BR as (1),\n.BR ld (1)\n");
}

static void print_completion_words(Buffer *out)
{
    for (const Option *option = option_table; option->spelling; option++) {
        if (option->help)
            buffer_format(out, "%s\n", option->spelling);
        if (option->help && option->form == FORM_SWITCH)
            buffer_format(out, "%.2sno-%s\n", option->spelling, option->spelling + 2);
    }
    for (unsigned i = 0; target_triple(i); i++)
        buffer_format(out, "--target=%s\n", target_triple(i));
    for (const Pass *pass = pass_table + 1; pass < pass_table + PASS_COUNT; pass++) {
        buffer_format(out, "-Rpass=%s -Rpass-missed=%s --print-after=%s\n", pass->name, pass->name,
                      pass->name);
        if (pass->is_optional)
            buffer_format(out, "-fno-%s\n", pass->name);
    }
    buffer_string(out, "-Wall -Wextra -Werror\n");
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        if (*warning_name(warning))
            buffer_format(out, "-W%s -Wno-%s\n", warning_name(warning), warning_name(warning));
}

/* Bash breaks words at '=', so we complete the whole option and hand back what follows it. */
void print_completion(Buffer *out)
{
    buffer_string(out, "# shellcheck shell=bash\n_minicc() {\n    local words='\n");
    print_completion_words(out);
    buffer_string(out, "'\n"
                       "    local typed=${COMP_LINE:0:COMP_POINT}\n"
                       "    typed=${typed##* }\n"
                       "    [[ $typed == -* ]] || return\n"
                       "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$typed\")\n"
                       "    [[ ${COMPREPLY[0]} == *= ]] && compopt -o nospace\n"
                       "    [[ $typed == *=* ]] && COMPREPLY=(\"${COMPREPLY[@]#*=}\")\n"
                       "}\n"
                       "complete -o default -F _minicc minicc");
    for (unsigned i = 0; target_triple(i); i++)
        buffer_format(out, " %s-minicc", target_triple(i));
    buffer_char(out, '\n');
}
