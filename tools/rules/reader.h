/* The state and the tokens of reading a rule file, for read.c and read_rule.c. */
#pragma once

#include "tools/rules/rules.h"

/* A %set or a %qualifier. */
typedef struct Definition {
    const char *name;
    const char *condition;
    OpcodeSet opcodes;
} Definition;

typedef struct RuleReader {
    Arena *arena;
    Buffer *paths;
    Place place;
    const char *next; /* in the current rule or directive */
    Settings settings;
    Vector(Definition) definitions;
    RuleFile file;
} RuleReader;

_Noreturn void report_expected(const RuleReader *reader, const char *what);

/* Of the functions that read tokens, only these two pass over spaces. */
void pass_spaces(RuleReader *reader);
bool accept_token(RuleReader *reader, const char *text);

bool accept_adjacent(RuleReader *reader, const char *text);

/* A name or an integer. */
const char *read_atom(RuleReader *reader);

/* C up to the bracket that closes the one just read. */
const char *read_bracketed(RuleReader *reader);

/* A copy of what has been read from `start` on. */
const char *text_since(const RuleReader *reader, const char *start);

/* read_rule.c */

/* Adds `first`, which has just been read, and the names that follow it after bars. */
void read_opcodes(RuleReader *reader, OpcodeSet *set, const char *first);
Rule read_rule(RuleReader *reader);
