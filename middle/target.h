/* All that the rest of the compiler may ask of a target. Each is little-endian and LP64.
 * The driver gets one from backend/backend.h, set up for the -march in force. */
#pragma once

#include "middle/ir/function.h"
#include "middle/options.h"

enum { MOST_REGISTER_NAMES = 3 };

/* What the front end needs for inline assembly. */
typedef struct AssemblySyntax {
    const char *memory_constraints; /* the letters that ask for an operand in memory */

    /* The names that a register variable may use, the usual one first. Spare places are null. */
    const char *stack_pointer[MOST_REGISTER_NAMES], *frame_pointer[MOST_REGISTER_NAMES];

    /* Pieces of templates: what precedes a register's name, and the mnemonic of a jump. */
    const char *register_prefix, *jump;

    /* A printf format for a template that keeps the flags, and sets the int operand with the first
     * number to the second. */
    const char *set_operand;

    /* The conditions that an output such as "=@ccz" may name, up to a null; and a printf format for
     * a template that keeps the flags, and sets the byte operand with a number to a condition. */
    const char *const *conditions, *set_to_condition;
} AssemblySyntax;

/* For __builtin_cpu_supports. */
typedef struct CpuFeature {
    const char *name;
    unsigned number; /* libgcc's */
} CpuFeature;

/* What the front end needs. */
typedef struct DataLayout {
    bool char_is_signed;
    bool wchar_is_signed; /* wchar_t has 32 bits */
    Type long_double;
    bool unnamed_bit_fields_align; /* whether their types raise the alignment of the struct */
    uint32_t largest_vector_alignment;

    /* va_list is a struct of this size with alignment 8, or an array of one such. */
    uint32_t va_list_size;
    bool va_list_is_array;

    /* The target's own predefined macros, as lines of `#define`. */
    const char *macros;

    AssemblySyntax assembly;
    const CpuFeature *cpu_features; /* up to one without a name; null if libgcc detects none */
} DataLayout;

/* What the driver needs. */
typedef struct Toolchain {
    const char *triple;
    const char *architecture; /* the triple's first word */
    const char *debian_architecture;
    const char *dynamic_linker;
    const char *linker_emulation;
} Toolchain;

/* An address as symbol + base + index * scale + offset. */
typedef struct AddressMode {
    bool has_symbol, has_base;
    int64_t scale; /* zero: no index */
    int64_t offset;
} AddressMode;

typedef struct Target Target;

struct Target {
    DataLayout layout;
    Toolchain toolchain;
    uint32_t features; /* instruction set extensions; only the target's own code reads them */

    uint32_t general_registers, vector_registers; /* how many the allocator may use */
    uint32_t vector_size;                         /* bytes in the widest vector */
    uint32_t jump_slot_size; /* a power of two: room for a jump to any function */
    bool has_post_increment; /* loads and stores can advance their base */

    /* Whether one instruction can access a value of `type` at such an address. */
    bool (*is_legal_address)(const Target *target, Type type, AddressMode mode);

    /* Whether `value` fits in the instruction as the right operand of `opcode`. */
    bool (*is_legal_immediate)(const Target *target, Opcode opcode, int64_t value);

    /* Roughly how many simple instructions the operation is worth, or zero if the back end cannot
     * select it and the legalizer must expand it. `from` is the first operand's type. */
    unsigned (*operation_cost)(const Target *target, Opcode opcode, Type type, Type from);

    const struct CallingConvention *calling_convention; /* see middle/legalize/convention.h */
    const struct Machine *machine;                      /* for backend/ */
};

/* With room for a landing pad before the jump, if there must be one. */
static inline uint32_t jump_slot_size(const Module *module)
{
    return module->target->jump_slot_size << module->options->mark_branch_targets;
}
