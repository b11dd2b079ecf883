/* Private to middle/ir/text/: prints the words, names and types that reader.h reads. */
#pragma once

#include "middle/ir/function.h"
#include "support/buffer.h"

void print_type(Buffer *out, Type type);
void print_string(Buffer *out, const char *prefix, const char *text);
void print_symbol_name(Buffer *out, const char *prefix, const Symbol *symbol);

/* Each of these starts with a space, if it prints anything. */

/* Prints nothing for the first word of a list, which is the default. */
void print_word(Buffer *out, const char *const *words, unsigned index);
void print_flags(Buffer *out, const char *const *words, uint32_t flags);
void print_payload(Buffer *out, const Instruction *instruction);

/* How a parameter is passed: its extension, aggregate and place. */
void print_passing(Buffer *out, const Parameter *parameter);

/* What follows the parameters' closing parenthesis: the results, and then all else. */
void print_results(Buffer *out, const Signature *signature);
void print_convention(Buffer *out, const Signature *signature);

/* Its type, and how it is passed. */
void print_parameter(Buffer *out, const char *prefix, const Parameter *parameter);
