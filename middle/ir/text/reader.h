/* Private to middle/ir/text/: the words, numbers, names and types of the text form.
 *
 * Each function skips blanks and a comment first, but never passes the end of a line. `accept`
 * functions read nothing unless they succeed; `read` functions fail by a jump to `failed`. */
#pragma once

#include "middle/ir/function.h"

#include <setjmp.h>

typedef struct Reader {
    Module *module;
    const char *start, *next;
    Location location; /* of `start` */
    jmp_buf failed;
} Reader;

_Noreturn void reject_input(Reader *reader, const char *format, ...) PRINTF_LIKE(2);

/* The next character, or zero at the end of the text. */
char peek_character(Reader *reader);
Location reader_location(Reader *reader);

/* `text` is a whole word or punctuation. */
bool accept_text(Reader *reader, const char *text);
void expect_text(Reader *reader, const char *text);

/* The index of the next word in a list that ends in a null, or -1. */
int accept_one_of(Reader *reader, const char *const *words);

/* Any number of words from the list, as bits. */
uint32_t accept_flags(Reader *reader, const char *const *words);

/* Expects the end of a line, and skips the empty lines after it. */
void end_line(Reader *reader);

const Name *read_word(Reader *reader);
int64_t read_integer(Reader *reader, int64_t least, int64_t greatest);
uint32_t read_alignment(Reader *reader);

/* In the module's arena, with a terminating zero. `length` may be null. */
char *read_string(Reader *reader, uint64_t *length);
const Name *read_quoted_name(Reader *reader);

/* `@name`. One that is not yet declared is added with the kind `assumed`. */
Symbol *read_symbol(Reader *reader, SymbolKind assumed);

bool accept_type(Reader *reader, Type *type);
Type read_type(Reader *reader);

/* How a parameter is passed: its extension, aggregate and place. */
void read_passing(Reader *reader, Parameter *parameter);
Parameter read_parameter(Reader *reader);

/* What follows the parameters' closing parenthesis. */
void read_signature_end(Reader *reader, Signature *signature);

/* Of an instruction whose opcode, type and operands are known. */
void read_payload(Reader *reader, Instruction *instruction);

/* A function's body, after its opening brace. Its parameters have the given names. */
void read_body(Reader *reader, Function *fn, const Name *const *parameter_names);
