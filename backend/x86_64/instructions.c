/* The table of instructions. */
#include "backend/x86_64/instructions.h"

enum {
    OUT = FORM_DEF,
    EARLY = FORM_DEF | FORM_EARLY,
    TIED = FORM_DEF | FORM_TIED,
    UPDATED = TIED | FORM_MEMORY, /* may work on a spill slot in place */
    IN = FORM_REGISTER,
    IMMEDIATE = FORM_IMMEDIATE,
    MEMORY = FORM_MEMORY,
    ADDRESS = FORM_MEMORY,
    ANY = IN | IMMEDIATE | MEMORY,
    NARROW = IN | MEMORY | FORM_OWN_SIZE,
    COUNT = IN | IMMEDIATE | FORM_FIXED | RCX,
};

#define AT(physical) (FORM_FIXED | (physical))

enum {
    COMMUTES = INSTRUCTION_COMMUTES,
    REPEATS = INSTRUCTION_CONSTANT,
    FRAME = INSTRUCTION_NEEDS_FRAME,
    READS = INSTRUCTION_READS_FLAGS,
    FLAGS = INSTRUCTION_SETS_FLAGS,
    TESTS = FLAGS | INSTRUCTION_TESTS_RESULT,
    LOGIC = TESTS | INSTRUCTION_IS_LOGIC,
    COMPARES = FLAGS | INSTRUCTION_COMPARES,
    VEX = INSTRUCTION_HAS_VEX_FORM,
};

const InstructionInfo x86_instructions[X86_OPCODE_COUNT] = {
    [MACHINE_CALL] = {.template = "call %P0", .properties = FLAGS},
    [MACHINE_ASSEMBLY] = {.properties = FLAGS},
    [MACHINE_JUMP] = {.template = "jmp %l"},
    [MACHINE_RETURN] = {.template = "ret"},
    [MACHINE_TAIL_CALL] = {.template = "jmp %P0"},
#define INSTRUCTION(name, template, properties, clobbers, ...) \
    [name] = {template, properties, {__VA_ARGS__}, clobbers},
#define SSE(name, mnemonic, properties, form) \
    INSTRUCTION(name, "%v" mnemonic " %2,%u%0", VEX | (properties), 0, TIED, IN, form)
#include "backend/x86_64/instructions.def"
};

const char *const x86_condition_names[] = {"o", "no", "b", "ae", "e", "ne", "be", "a",
                                           "s", "ns", "p", "np", "l", "ge", "le", "g"};

bool x86_is_immediate(unsigned opcode, Type type, int64_t value)
{
    (void)type;
    if (opcode == BT || (opcode >= SHL && opcode <= ROL))
        return value >= 0 && value < 64;
    return fits_signed(value, 32);
}
