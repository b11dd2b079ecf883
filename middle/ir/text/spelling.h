/* Private to middle/ir/text/: the words of the text form, shared by its printer and its reader.
 * Each list is indexed by the enumerator or bit that it names, and ends in a null. */
#pragma once

#include "middle/ir/instruction.h"

extern const char *const type_words[];
extern const char *const flag_words[];
extern const char *const symbol_flag_words[];
extern const char *const symbol_kind_words[];
extern const char *const linkage_words[];
extern const char *const visibility_words[];
extern const char *const extension_words[];
extern const char *const alias_class_words[];
extern const char *const ordering_words[];
extern const char *const loop_hint_words[];

/* Whether the character can be part of a word or of a name without quotes. */
static inline bool is_word_character(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_' || character == '.';
}

/* Such an instruction states no type. */
static inline bool always_gives_pointer(Opcode opcode)
{
    return opcode == OP_GEP || opcode_info[opcode].typing == TYPING_ADDRESS;
}

/* The type of an operand that is a bare number. `stated` is the type after the opcode: that of
 * the result, or for a comparison that of the operands. */
static inline Type implied_type(Opcode opcode, Type stated)
{
    return always_gives_pointer(opcode) ? TYPE_I64 : lane_type(stated);
}
