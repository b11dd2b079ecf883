/* Instruction selection: from legalized IR to machine IR, as a target's own code sees it.
 *
 * Instructions are selected from last to first, and only on demand: one without side effects is
 * skipped unless a later one has asked for its register. So a pattern absorbs an operand simply by
 * looking through it. The code for one IR instruction is emitted in its natural order.
 *
 *     case OP_ADD: return emit(selector, ADD, type, value_argument(x), value_argument(y));
 *
 * An i8 or i16 in a register has anything in the bits above it. An i1 is 0 or 1 in 32 bits. */
#pragma once

#include "backend/machine.h"

/* An address with its registers. */
struct Address {
    MachineAddress parts;
    Register base, index;
};

/* One use of an instruction that is about to be emitted. */
struct Argument {
    enum { IS_VALUE, IS_REGISTER, IS_IMMEDIATE, IS_ADDRESS, IS_CONDITION } kind;
    union {
        Value value;
        Register source;
        int64_t immediate; /* or the condition */
        Address address;
    };
};

typedef struct SelectedValue {
    Register result;   /* set once somebody asks for it */
    FrameIndex object; /* of a slot or a stack parameter */
    uint32_t epoch;    /* equal for two instructions of a block with no write between them */
    Value companion;   /* a later value that the target wants this one's code to define too */
    uint8_t uses_kind; /* see address.c */
} SelectedValue;

struct Selector {
    Function *fn;
    MachineFunction *function;
    const Machine *machine;
    struct Emitter *emitter;
    Block *block; /* what is being selected */
    Value current;

    uint32_t value_count; /* as selection began; constants may be added meanwhile */
    SelectedValue *values;
    MachineBlock **blocks;    /* by IR block index */
    MachineCode sequence;     /* of the current instruction */
    MachineCode reversed;     /* of the current block so far */
    Vector(Register) aliases; /* the register that each stands for, or NO_REGISTER */
    struct Hoisting *hoisting;
    Value tail_call; /* the call that ends the current block, if any */
};

/* `fn` is changed on the way. */
MachineFunction *select_instructions(struct Emitter *emitter, Function *fn);

/* An internal error: the legalizer has left what the target's costs do not promise. */
Register cannot_select(const Selector *selector, Value value);

/* Registers. */

/* The register that holds `value`. Constants and addresses that are the same everywhere are
 * computed on the spot, or before the loop. */
Register register_of(Selector *selector, Value value);

/* Whether `value` is such a constant or address. */
bool is_same_everywhere(const Function *fn, Value value);

/* Whether register_of would compute a constant before a loop, rather than here. */
bool is_hoisted_here(const Selector *selector);

Register new_register(Selector *selector, Type type);

/* Another name for `source`, which then keeps the bytes of a `type` through moves and spills. */
Register widened_register(Selector *selector, Type type, Register source);

/* A register whose contents do not matter. */
Register undefined_register(Selector *selector, Type type);

/* Says where the code just emitted has left `value`. */
void define_value(Selector *selector, Value value, Register source);

/* Whether anything selected so far needs `value` in a register. */
static inline bool is_requested(const Selector *selector, Value value)
{
    return selector->values[value].result != NO_REGISTER;
}

/* Whether absorbing `value` into the current instruction saves computing it, and does not move its
 * work into a loop. */
bool can_absorb(const Selector *selector, Value value);

static inline bool is_absorbed(const Selector *selector, Value value, Opcode opcode)
{
    return opcode_of(selector->fn, value) == opcode && can_absorb(selector, value);
}

/* Whether the current instruction may as well do a cheap `value` again, whoever else uses it. */
bool can_repeat(const Selector *selector, Value value);

/* Whether `value` is a comparison to make again here, rather than to keep its result. */
bool is_repeated_comparison(const Selector *selector, Value value);

/* Looks through each `xor c, true` around a condition, and returns whether that has negated it. */
bool strip_negations(const Function *fn, Value *condition);

/* Whether `value` is a load that may as well happen at the current instruction, its only user. */
bool is_foldable_load(const Selector *selector, Value value);

/* What decides the five or six low bits of `count`: all that a shift of a `type` reads. */
Value shift_count_source(const Selector *selector, Value count, Type type);

/* Arguments. */

/* Becomes an immediate, a folded load or a register, as the instruction's form allows. */
static inline Argument value_argument(Value value)
{
    return (Argument){.kind = IS_VALUE, .value = value};
}

static inline Argument register_argument(Register source)
{
    return (Argument){.kind = IS_REGISTER, .source = source};
}

/* Never folded. */
static inline Argument in_register(Selector *selector, Value value)
{
    return register_argument(register_of(selector, value));
}

static inline Argument immediate_argument(int64_t immediate)
{
    return (Argument){.kind = IS_IMMEDIATE, .immediate = immediate};
}

static inline Argument address_argument(Address address)
{
    return (Argument){.kind = IS_ADDRESS, .address = address};
}

/* Sets the instruction's condition, and takes no place among its arguments. */
static inline Argument condition_argument(unsigned condition)
{
    return (Argument){.kind = IS_CONDITION, .immediate = condition};
}

/* Emitting. */

/* Emits an instruction with the given uses and a new register for each definition. Returns the
 * first of those, or NO_REGISTER. */
Register emit_instruction(Selector *selector, unsigned opcode, Type type, unsigned count,
                          const Argument *uses);

#define COUNTED(...)                                                   \
    sizeof((Argument[]){__VA_ARGS__}) / sizeof(Argument), (Argument[]) \
    {                                                                  \
        __VA_ARGS__                                                    \
    }
#define emit(selector, opcode, type, ...) \
    emit_instruction(selector, opcode, type, COUNTED(__VA_ARGS__))

/* An instruction without uses. */
static inline Register emit_bare(Selector *selector, unsigned opcode, Type type)
{
    return emit_instruction(selector, opcode, type, 0, NULL);
}

/* Valid until the next one is emitted. */
static inline MachineInstruction *last_emitted(Selector *selector)
{
    return &vector_last(&selector->sequence);
}

/* An instruction with room for `operand_capacity` operands, for those that no table row describes.
 * Get the registers of its uses first: that may emit. */
MachineInstruction *append_instruction(Selector *selector, unsigned opcode,
                                       unsigned operand_capacity);

/* Addresses. */

/* Two offsets of so many bits still add up to one that an address can hold. */
enum { NEAR_OFFSET_BITS = 31 };

/* base + index * scale + offset, in IR values. The base may be a slot or a symbol. */
typedef struct AddressTerms {
    Value base, index;
    int64_t scale, offset;
} AddressTerms;

/* Looks through the geps of `pointer` while that pays and the target can access `type` at the
 * result. For TYPE_VOID, `pointer` is a gep to be computed, and is itself absorbed if it can be. */
AddressTerms decompose_address(Selector *selector, Value pointer, Type type);

/* `base` + `offset`, anchored at the frame if `base` is in it, and otherwise at its register. */
Address address_from(Selector *selector, Value base, int32_t offset);

static inline Address register_address(Register base, int32_t offset)
{
    return (Address){.parts = {.anchor = ANCHOR_REGISTER, .offset = offset}, .base = base};
}

static inline Address frame_address(FrameIndex object, int32_t offset)
{
    return (Address){.parts = {.anchor = ANCHOR_FRAME, .offset = offset, .number = object}};
}

static inline Address symbol_plus_offset(const Symbol *symbol, int32_t offset)
{
    return (Address){.parts = {.anchor = ANCHOR_SYMBOL, .offset = offset, .symbol = symbol}};
}

/* Read-only memory with these bytes, aligned to their size: 4, 8, 16 or 32. */
Address pooled_constant(Selector *selector, const void *bytes, unsigned size);

/* The address of the current jump_table's table: for each successor, 32 bits of distance from its
 * start. */
Register jump_table_register(Selector *selector);

/* If `value` is a scalar constant or a vector of them, stores its bytes and returns true. */
enum { LARGEST_CONSTANT = 32 };
bool get_constant_bytes(const Function *fn, Value value, uint8_t bytes[LARGEST_CONSTANT]);

/* Calls and returns. Results of type f80 are left to the target. */

/* A register that a call passes besides the arguments. */
typedef struct HiddenArgument {
    Register source;
    PhysicalRegister physical;
} HiddenArgument;

/* These select the current instruction, define its results themselves and give NO_REGISTER.
 * `hidden.source` may be NO_REGISTER. */
Register select_call(Selector *selector, HiddenArgument hidden);
Register select_return(Selector *selector);

/* The value that reads result `index` of a call or asm, or NO_VALUE. */
Value result_of(const Function *fn, Value call, uint32_t index);

/* Gives that result its register. */
void define_result(Selector *selector, Value call, uint32_t index, Register source);
