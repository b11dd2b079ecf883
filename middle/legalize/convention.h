/* What a target says of its calling convention, and the places that follow from it.
 *
 * The target classifies one value at a time. Handing out registers and stack bytes, rewriting
 * functions and calls, and variable arguments are the same for all targets. */
#pragma once

#include "middle/target.h"

/* Registers that are handed out in a sequence of their own. */
typedef enum Bank { BANK_GENERAL, BANK_VECTOR, BANK_X87, BANK_COUNT } Bank;

/* Only the banks before this one carry arguments. */
enum { ARGUMENT_BANK_COUNT = BANK_X87 };

enum {
    MAX_PIECES = 4,
    MAX_BANK_REGISTERS = 8,
    STACK_WORD = 8, /* stack arguments take a multiple of this many bytes */
};

/* The bytes of a value that travel in one register. The last piece may reach past the value. */
typedef struct Piece {
    uint32_t offset;
    Type type;
    Bank bank;
} Piece;

typedef enum Passing {
    PASS_AS_PIECES,   /* in registers, or on the stack as a whole if too few are left */
    PASS_IN_MEMORY,   /* an argument on the stack, a result at an address that the caller gives */
    PASS_BY_REFERENCE /* an argument as the address of a copy, a result as PASS_IN_MEMORY */
} Passing;

typedef struct Classification {
    Passing passing;
    uint32_t piece_count;
    Piece pieces[MAX_PIECES];
    uint32_t stack_alignment; /* at least STACK_WORD */
    bool starts_at_even_register;

    /* Set if the ABI wants a register that the target can use only with this option. The value then
     * goes in memory, which suits only a function that no other module calls. */
    const char *missing_option;
} Classification;

typedef enum Usage { AS_ARGUMENT, AS_UNNAMED_ARGUMENT, AS_RESULT } Usage;

typedef struct RegisterSequence {
    uint32_t count;
    uint8_t registers[MAX_BANK_REGISTERS]; /* as ArgumentPlace numbers them */
} RegisterSequence;

/* The fields of a va_list for one bank. The next saved register lies at base + cursor. */
typedef struct ListBank {
    uint32_t base_field, cursor_field; /* the offsets of a pointer and of an i32 */
    int32_t cursor_end;                /* the cursor when no register is left */
} ListBank;

typedef struct CallingConvention {
    Classification (*classify)(const Target *target, const Parameter *value, Usage usage);
    RegisterSequence arguments[BANK_COUNT], results[BANK_COUNT];

    /* Where the address for a result in memory goes. PLACE_NONE: it is the first argument. */
    ArgumentPlace result_address;
    bool returns_result_address;

    bool extends_arguments;    /* callers widen an i8 or i16 to 32 bits */
    bool overflow_closes_bank; /* what does not fit takes the bank's last registers with it */

    ListBank list_banks[ARGUMENT_BANK_COUNT];
    uint32_t list_stack_field; /* the offset in a va_list of the next stack argument's address */
} CallingConvention;

static inline uint64_t parameter_size(const Parameter *parameter)
{
    return parameter->aggregate ? parameter->aggregate->size : type_size(parameter->type);
}

/* Helpers for classifiers. */

/* Whether the first field at `offset` has that type. */
bool has_field(const Aggregate *aggregate, uint32_t offset, Type type);

/* The piece for up to eight bytes of `value` at `offset` in a general register. */
Piece general_piece(const Parameter *value, uint32_t offset);

/* The piece for a float, or for a vector of 8 bytes or more, in a vector register. */
Piece vector_piece(Type type, uint32_t offset);

/* Handing out places. */

/* How one argument or result travels. */
typedef struct Transfer {
    Parameter value;  /* as the unlowered signature has it */
    bool is_indirect; /* its address travels instead, and the fields below describe that */
    bool is_on_stack;
    Classification class;
    ArgumentPlace places[MAX_PIECES]; /* of each piece; on the stack, the first is of the whole */
} Transfer;

typedef struct CallPlan {
    bool has_result;
    Transfer result;
    uint32_t first_argument; /* 1 if the signature's parameter 0 is the result's destination */
    uint32_t argument_count;
    Transfer *arguments;
    uint32_t used_registers[BANK_COUNT];
    uint32_t stack_size, stack_alignment;
    const char *missing_option; /* of any of its values */
} CallPlan;

/* For a signature that is not lowered. The plan lives in the scratch arena. */
CallPlan plan_call(Module *module, const Signature *signature);

/* How many of the pieces need a register of `bank`. */
uint32_t pieces_in_bank(const Classification *class, Bank bank);
