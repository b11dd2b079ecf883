/* Dropping the comparisons whose flags an earlier instruction has set already. */
#include "backend/x86_64/passes.h"

/* After allocation. */

/* What the flags describe: the instruction that set them, if the registers that it looked at have
 * not changed since. */
typedef struct Flags {
    const MachineInstruction *source;
    RegisterSet depends_on;
} Flags;

/* Whether the users of the flags that `test` sets ask only for a set of conditions, or their
 * negations. */
static bool needs_only(const MachineFunction *function, const MachineBlock *block,
                       const MachineInstruction *test, unsigned conditions)
{
    for (const MachineInstruction *user = test + 1; user <= terminator_of(block); user++) {
        if (has_property(function, user, INSTRUCTION_READS_FLAGS) &&
            !(conditions >> (user->condition & ~1u) & 1))
            return false;
        if (has_property(function, user, INSTRUCTION_SETS_FLAGS))
            break;
    }
    return true;
}

static bool is_redundant(const MachineFunction *function, const MachineBlock *block,
                         const MachineInstruction *source, const MachineInstruction *comparison)
{
    if (has_property(function, source, INSTRUCTION_COMPARES))
        return is_same_instruction(source, comparison);
    return comparison->opcode == TEST_ZERO && is_register_argument(comparison, 0) &&
           type_size(source->type) == type_size(comparison->type) &&
           source->operands[0].physical == comparison->operands[0].physical &&
           (has_property(function, source, INSTRUCTION_IS_LOGIC) ||
            needs_only(function, block, comparison, 1 << IF_EQUAL | 1 << IF_SIGN));
}

/* A shift leaves the flags alone if its count is zero. */
static bool tests_result(const MachineFunction *function, const MachineInstruction *instruction)
{
    if (instruction->opcode >= SHL && instruction->opcode <= SAR)
        return instruction->arguments[2] == ARGUMENT_IMMEDIATE && instruction->immediates[0];
    return has_property(function, instruction, INSTRUCTION_TESTS_RESULT);
}

static Flags flags_set_by(const MachineFunction *function, const MachineInstruction *instruction)
{
    if (tests_result(function, instruction) && is_register_argument(instruction, 0))
        return (Flags){instruction, REGISTER_BIT(instruction->operands[0].physical)};
    if (!has_property(function, instruction, INSTRUCTION_COMPARES))
        return (Flags){0};
    for (unsigned index = 0; index < instruction->argument_count; index++)
        if (!is_register_argument(instruction, index) &&
            instruction->arguments[index] != ARGUMENT_IMMEDIATE)
            return (Flags){0};
    return (Flags){instruction, read_by(instruction)};
}

/* Marks the redundant comparisons as REMOVED, and returns the flags at the end. */
static Flags reuse_in_block(const MachineFunction *function, MachineBlock *block, Flags flags)
{
    for_each (instruction, &block->code) {
        if (flags.source && has_property(function, instruction, INSTRUCTION_COMPARES) &&
            is_redundant(function, block, flags.source, instruction))
            instruction->opcode = REMOVED;
        else if (has_property(function, instruction, INSTRUCTION_SETS_FLAGS))
            flags = flags_set_by(function, instruction);
        else if (flags.source && (written_by(instruction) & flags.depends_on))
            flags = (Flags){0};
    }
    return flags;
}

/* Flags pass along a branch, which keeps them alive, to a block with no other way in. */
void x86_reuse_flags(MachineFunction *function)
{
    Flags *at_end = arena_array(function->arena, Flags, function->blocks.count);
    for_each (item, &function->blocks) {
        MachineBlock *block = *item;
        Flags flags = {0};
        if (block->predecessors.count == 1 && block != function->prologue_block &&
            terminator_of(block->predecessors.items[0])->opcode == BRANCH)
            flags = at_end[block->predecessors.items[0]->index];
        at_end[block->index] = reuse_in_block(function, block, flags);
    }
}

/* Before allocation. */

static bool is_register(const MachineInstruction *instruction, unsigned argument, Register name)
{
    unsigned position = instruction->arguments[argument];
    return position < ARGUMENT_IMMEDIATE &&
           instruction->operands[position].virtual_register == name;
}

/* Whether `arithmetic` sets the carry as `comparison` would: a sum is below either of its terms
 * just if it wraps, and a subtraction borrows just if its operands compare below. */
static bool gives_same_carry(const MachineInstruction *arithmetic,
                             const MachineInstruction *comparison)
{
    if (comparison->opcode != CMP || comparison->arguments[0] != 0 ||
        comparison->arguments[1] != 1 || type_size(arithmetic->type) != type_size(comparison->type))
        return false;
    Register left = comparison->operands[0].virtual_register;
    Register right = comparison->operands[1].virtual_register;
    if (arithmetic->opcode == SUB)
        return is_register(arithmetic, 1, left) && is_register(arithmetic, 2, right);
    return arithmetic->opcode == ADD && is_register(arithmetic, 0, left) &&
           (is_register(arithmetic, 1, right) || is_register(arithmetic, 2, right));
}

void x86_reuse_carries(const MachineFunction *function, MachineBlock *block)
{
    const MachineInstruction *source = NULL;
    for_each (instruction, &block->code) {
        if (source && gives_same_carry(source, instruction) &&
            (source->opcode == SUB || needs_only(function, block, instruction, 1 << IF_BELOW)))
            *instruction = (MachineInstruction){.opcode = REMOVED};
        else if (has_property(function, instruction, INSTRUCTION_SETS_FLAGS))
            source = instruction;
    }
}
