/* The table of options, from which come parsing, --help, the manual page and shell completion. */
#pragma once

#include "driver/options/options.h"

typedef enum OptionForm {
    FORM_HEADING,  /* no option: starts a section of the help */
    FORM_ALONE,    /* -c */
    FORM_SWITCH,   /* -fwrapv, with -fno-wrapv as its opposite */
    FORM_JOINED,   /* -std=c17 */
    FORM_SEPARATE, /* -Xlinker OPTION */
    FORM_EITHER,   /* -Idir or -I dir */
} OptionForm;

/* What an option does to its field of the Options. */
typedef enum OptionAction {
    ACTION_NONE,    /* a hint that we may ignore, or a request for what we do anyway */
    ACTION_REFUSE,  /* promises what we cannot give */
    ACTION_UNKNOWN, /* the row is for the help: what reaches it is no option */
    ACTION_BOOLEAN, /* stores `number` in a bool, or `opposite` in the opposite form */
    ACTION_NUMBER,  /* the same, in an enumeration */
    ACTION_STRING,  /* stores the value */
    ACTION_APPEND,  /* adds the value to a StringList */
    ACTION_CALL,
} OptionAction;

typedef struct Option Option;

/* One appearance of an option on the command line. */
typedef struct OptionUse {
    const Option *option;
    const char *text; /* the whole argument */
    const char *value;
    bool is_opposite;
} OptionUse;

struct Option {
    OptionForm form;
    const char *spelling;
    const char *value_name;
    const char *help; /* NULL for a synonym, or for what is only tolerated */
    OptionAction action;
    size_t field;
    int number, opposite;
    void (*call)(Options *options, OptionUse use);
};

/* Ends with a row that has no spelling. Of the rows that match an argument, the longest wins. */
extern const Option option_table[];

/* The kind of input that -x `language` or the ending of `path` names. */
InputKind kind_of_language(const char *language);
InputKind kind_of_path(const char *path);
