/* What a target gives the shared back end: a table of its instructions, and hooks. */
#pragma once

#include "backend/machine_ir.h"
#include "middle/options.h"
#include "middle/target.h"

typedef struct Selector Selector;
typedef struct Printer Printer;
typedef struct Address Address;
typedef struct Argument Argument;

/* What one argument of an instruction may be. A definition has the instruction's type. */
typedef enum ArgumentForm {
    FORM_PHYSICAL_MASK = PHYSICAL_REGISTER_COUNT - 1,
    FORM_FIXED = 1 << 6, /* in the physical register of the bits above */
    FORM_DEF = 1 << 7,
    FORM_EARLY = 1 << 8, /* a definition that is written before the uses are read */
    FORM_TIED = 1 << 9,  /* a definition in the place of the first use */
    FORM_REGISTER = 1 << 10,
    FORM_LATE = 1 << 11,      /* a use that outlasts the definitions */
    FORM_IMMEDIATE = 1 << 12, /* a constant that `is_immediate` accepts */
    FORM_MEMORY = 1 << 13,    /* an address; beside a register also a folded load or a spill slot */
    FORM_OWN_SIZE = 1 << 14,  /* memory is read at the value's width, not at the instruction's */
} ArgumentForm;

typedef enum InstructionProperty {
    INSTRUCTION_COMMUTES = 1 << 0, /* in its first two uses, with the condition negated */
    INSTRUCTION_CONSTANT = 1 << 1, /* rematerializable wherever it uses no register */
    INSTRUCTION_SETS_FLAGS = 1 << 2,
    INSTRUCTION_READS_FLAGS = 1 << 3,
    INSTRUCTION_BRANCHES = 1 << 4,     /* a terminator with a condition and two successors */
    INSTRUCTION_NEEDS_FRAME = 1 << 5,  /* uses the stack or frame pointer, or makes a call */
    INSTRUCTION_OWN_PROPERTY = 1 << 8, /* this bit and those above are the target's */
} InstructionProperty;

/* In a template, `%2` is argument 2 at the instruction's type and `%k2` is that with a modifier
 * for `print_argument`. `%c` is the condition's name, `%l` the label of the block that a jump or
 * branch goes to, `%%` a percent sign, and any other `%z` is for `print_escape`. */
typedef struct InstructionInfo {
    const char *template;
    uint16_t properties;           /* InstructionProperty */
    uint16_t forms[MAX_ARGUMENTS]; /* ArgumentForm: the definitions first, and zero at the end */
    RegisterSet clobbers;
} InstructionInfo;

/* What a letter in the constraint of an inline assembly operand allows, other than memory. The
 * shared code knows the letters of all targets. */
typedef struct Constraint {
    char letter;
    RegisterClass register_class;
    int physical;                       /* the one register of that class, or ANY_REGISTER */
    int64_t low, high;                  /* of an immediate */
    bool (*accepts)(int64_t immediate); /* if set, picks among those */
    bool is_immediate;
} Constraint;

enum { ANY_REGISTER = -1 };

/* clang-format off */
#define FIXED_CONSTRAINT(name, class, number) {.letter = name, .register_class = class, .physical = number}
#define CLASS_CONSTRAINT(name, class) FIXED_CONSTRAINT(name, class, ANY_REGISTER)
#define RANGE_CONSTRAINT(name, ...) {.letter = name, .is_immediate = true, .low = __VA_ARGS__}
/* clang-format on */

typedef struct RegisterOrder {
    uint8_t count;
    PhysicalRegister registers[FIRST_VECTOR_REGISTER];
} RegisterOrder;

/* clang-format off */
#define REGISTER_ORDER(...) {sizeof((PhysicalRegister[]){__VA_ARGS__}), {__VA_ARGS__}}
#define EIGHT_FROM(first) (first), (first) + 1, (first) + 2, (first) + 3, (first) + 4, (first) + 5, (first) + 6, (first) + 7
/* clang-format on */

typedef struct Machine {
    /* By opcode. Of the shared opcodes, JUMP, CALL, RETURN and TAIL_CALL need a template; the
     * callee is argument 0, a register or an address anchored at a symbol. */
    const InstructionInfo *instructions;
    const char *const *condition_names;
    const char *landing_pad;       /* a line that lets indirect jumps and calls arrive */
    uint32_t protection_property;  /* the type of the ELF property that lists the protections */
    const Constraint *constraints; /* ends with a zero letter */

    /* The registers that the allocator may hand out, best first; the frame pointer only in a
     * function that has none. Fixed operands and clobbers may name others. */
    RegisterOrder allocation_order[REGISTER_CLASS_COUNT];

    /* Those that cost a save and a restore if used. Of a vector register, calls keep only the low
     * `callee_saved_vector_size` bytes. */
    RegisterSet callee_saved, call_clobbers;
    uint32_t callee_saved_vector_size;
    PhysicalRegister frame_pointer;
    PhysicalRegister tail_call_register; /* neither callee-saved nor used for arguments */
    bool return_address_needs_frame_pointer;

    /* The stack protector's instructions. Each has a temporary and the address of the guard's
     * copy in the frame. The second calls __stack_chk_fail if that has changed. */
    uint16_t store_guard, check_guard;

    uint8_t function_alignment, loop_alignment; /* as logarithms, when optimizing for speed */
    uint8_t instruction_alignment;              /* as a logarithm */
    uint8_t longest_unsplit_loop; /* in bytes: worth keeping inside one 64-byte line */
    bool has_dialects;            /* `{a|b}` in inline assembly means `a` */

    /* -march and -m, as in backend.h. */
    bool (*set_architecture)(Target *target, const char *name);
    bool (*set_option)(Target *target, const char *name);

    /* Selection: see select/select.h. */

    /* Emits any instruction but a phi, result, lifetime mark, alloca, asm, jump or unreachable, and
     * returns the register of its value. */
    Register (*select)(Selector *selector, Value value);

    /* A constant or the address of a symbol, without a change to the condition flags. */
    Register (*materialize)(Selector *selector, Value value);

    /* Optional: whether it takes so many instructions that it should leave even a loop with calls.
     * NO_VALUE stands for the address of a jump table. */
    bool (*is_dear)(const Function *fn, Value constant);

    Address (*select_address)(Selector *selector, Value pointer, Type type);
    Register (*load_address)(Selector *selector, Address address);
    Register (*load)(Selector *selector, Type type, Address address);
    void (*store)(Selector *selector, Type type, Address address, Argument source);

    /* Optional: copies a large aggregate into the argument area. */
    void (*copy_memory)(Selector *selector, Address to, Register from, uint64_t size);

    /* Whether `value`, sign-extended from `type`, fits the instruction's FORM_IMMEDIATE. */
    bool (*is_immediate)(unsigned opcode, Type type, int64_t value);

    /* Optional: whether the memory that `load` reads may be an operand of arithmetic. */
    bool (*can_fold_load)(const Selector *selector, Value load);

    /* The register that inline assembly calls `name`, or UNKNOWN_REGISTER. */
    int (*find_register)(const char *name);

    /* Improves the code between selection and allocation, while it is in SSA form. */
    void (*prepare)(MachineFunction *function);

    /* Last changes before printing, when registers, block order and frame are settled. */
    void (*finish)(MachineFunction *function);

    /* Printing: see print/printer.h. */

    /* Argument `index` of the current instruction. `modifier` is a letter or zero. */
    void (*print_argument)(Printer *printer, unsigned index, char modifier);
    void (*print_escape)(Printer *printer, char letter);

    /* The same for an operand of inline assembly, with GCC's modifiers. False if `modifier` does
     * not apply. The current instruction stands for the one operand, as its argument 0. */
    bool (*print_assembly_operand)(Printer *printer, char modifier);

    /* These print whole lines. The first is for the current instruction, an allocated copy. */
    void (*print_copy)(Printer *printer);
    void (*print_prologue)(Printer *printer);
    void (*print_epilogue)(Printer *printer); /* up to, but without, the return */

    /* Unwind directives for the state after the prologue, or before it. The other held so far. */
    void (*print_unwind_state)(Printer *printer, bool has_frame);

    /* Debugging information. */

    /* How far the frame's objects start below the incoming arguments: see offset_in_frame. */
    int64_t (*frame_size)(const MachineFunction *function);
    unsigned (*debug_register)(PhysicalRegister physical); /* its DWARF number */

    /* After a thread-local symbol in data, gives its offset. Null if the assembler has none. */
    const char *thread_offset_suffix;
} Machine;

static inline const InstructionInfo *machine_info(const MachineFunction *function, unsigned opcode)
{
    return &function->target->machine->instructions[opcode];
}

/* Whether the instruction has any of `properties`. */
static inline bool has_property(const MachineFunction *function,
                                const MachineInstruction *instruction, unsigned properties)
{
    return machine_info(function, instruction->opcode)->properties & properties;
}

static inline bool is_optimizing(const MachineFunction *function)
{
    return function->options->level > 0;
}

static inline bool ends_in_branch(const MachineFunction *function, const MachineBlock *block)
{
    return has_property(function, terminator_of(block), INSTRUCTION_BRANCHES);
}

static inline bool ends_in_jump(const MachineBlock *block)
{
    return terminator_of(block)->opcode == MACHINE_JUMP;
}

/* Whether the block ends in a jump through a register or a table. */
static inline bool jumps_indirectly(const MachineFunction *function, const MachineBlock *block)
{
    return block->successors.count && !ends_in_jump(block) && !ends_in_branch(function, block);
}
