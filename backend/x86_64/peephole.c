/* Local improvements that must wait for registers: dropping comparisons whose flags are there
 * already, and choosing the shortest of equivalent instructions where the flags are dead. */
#include "backend/x86_64/instructions.h"

static bool is_in_register(const MachineInstruction *instruction, unsigned argument)
{
    unsigned position = instruction->arguments[argument];
    return position < ARGUMENT_IMMEDIATE && !instruction->operands[position].slot;
}

/* Reusing flags. */

/* What the flags describe: the instruction that set them, if the registers that it looked at have
 * not changed since. */
typedef struct Flags {
    const MachineInstruction *source;
    RegisterSet depends_on;
} Flags;

static bool is_same_comparison(const MachineInstruction *first, const MachineInstruction *second)
{
    if (first->opcode != second->opcode || first->type != second->type ||
        first->immediates[0] != second->immediates[0] ||
        memcmp(first->arguments, second->arguments, sizeof first->arguments) != 0)
        return false;
    for (unsigned index = 0; index < first->operand_count; index++)
        if (second->operands[index].slot ||
            first->operands[index].physical != second->operands[index].physical)
            return false;
    return true;
}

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
        return is_same_comparison(source, comparison);
    return comparison->opcode == TEST_ZERO && is_in_register(comparison, 0) &&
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
    if (tests_result(function, instruction) && is_in_register(instruction, 0))
        return (Flags){instruction, REGISTER_BIT(instruction->operands[0].physical)};
    if (!has_property(function, instruction, INSTRUCTION_COMPARES))
        return (Flags){0};
    for (unsigned index = 0; index < instruction->argument_count; index++)
        if (!is_in_register(instruction, index) &&
            instruction->arguments[index] != ARGUMENT_IMMEDIATE)
            return (Flags){0};
    return (Flags){instruction, read_by(instruction)};
}

/* Marks the redundant comparisons as REMOVED, and returns the flags at the end. */
static Flags reuse_flags(const MachineFunction *function, MachineBlock *block, Flags flags)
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
static void reuse_all_flags(MachineFunction *function)
{
    Flags *at_end = arena_array(function->arena, Flags, function->blocks.count);
    for_each (item, &function->blocks) {
        MachineBlock *block = *item;
        Flags flags = {0};
        if (block->predecessors.count == 1 && block != function->prologue_block &&
            terminator_of(block->predecessors.items[0])->opcode == BRANCH)
            flags = at_end[block->predecessors.items[0]->index];
        at_end[block->index] = reuse_flags(function, block, flags);
    }
}

/* Shortening. */

static MachineOperand *new_operands(MachineFunction *function, unsigned count)
{
    return arena_array(function->arena, MachineOperand, count);
}

/* mov a, b; add c, b  =>  lea (a, c), b */
static void merge_into_lea(MachineFunction *function, MachineInstruction *copy,
                           MachineInstruction *sum)
{
    if (copy->opcode != MACHINE_COPY || copy->operands[0].slot || copy->operands[1].slot ||
        !is_in_register(sum, 0) || copy->operands[0].physical != sum->operands[0].physical)
        return;
    MachineOperand *operands = new_operands(function, 3);
    operands[0] = sum->operands[0];
    operands[1] = copy->operands[1];
    MachineAddress address = {.anchor = ANCHOR_REGISTER};
    if (sum->arguments[2] == ARGUMENT_IMMEDIATE && sum->immediates[0] != INT32_MIN) {
        address.offset = sum->opcode == ADD ? sum->immediates[0] : -sum->immediates[0];
    } else if (sum->opcode == ADD && is_in_register(sum, 2)) {
        address.scale = 1;
        operands[2] =
            sum->operands[2].physical == operands[0].physical ? operands[1] : sum->operands[2];
    } else {
        return;
    }
    sum->opcode = LEA;
    sum->operands = operands;
    sum->operand_count = 2 + address.scale;
    sum->argument_count = 2;
    sum->arguments[1] = ARGUMENT_ADDRESS;
    sum->address = address;
    copy->opcode = REMOVED;
}

/* More units can run an addition than an lea. */
static void turn_into_addition(MachineFunction *function, MachineInstruction *lea)
{
    MachineAddress address = lea->address;
    if (address.anchor != ANCHOR_REGISTER || address.scale > 1 || (address.scale && address.offset))
        return;
    MachineOperand kept = *base_operand(lea), added = *index_operand(lea);
    if (address.scale && added.physical == lea->operands[0].physical)
        SWAP(kept, added);
    if (kept.physical != lea->operands[0].physical)
        return;
    MachineOperand *operands = new_operands(function, 3);
    operands[0] = lea->operands[0];
    operands[1] = kept;
    operands[2] = added;
    lea->opcode = ADD;
    lea->operands = operands;
    lea->argument_count = 3;
    lea->arguments[1] = 1;
    lea->arguments[2] = address.scale ? 2 : ARGUMENT_IMMEDIATE;
    lea->immediates[0] = address.offset;
    lea->address = (MachineAddress){0};
}

/* `previous` is null at the start of the block. */
static void shorten(MachineFunction *function, MachineInstruction *previous,
                    MachineInstruction *instruction)
{
    switch (instruction->opcode) {
    case CONSTANT:
        if (instruction->immediates[0] == 0 && is_in_register(instruction, 0))
            instruction->opcode = CLEAR;
        break;
    case LEA: turn_into_addition(function, instruction); break;
    case ADD:
    case SUB:
        if (previous)
            merge_into_lea(function, previous, instruction);
        break;
    default: break;
    }
}

/* cmp; set; movzbl  =>  xor; cmp; set, which does not wait for the register's old contents. */
static void clear_before_comparing(MachineFunction *function, MachineBlock *block)
{
    MachineCode code = {0};
    vector_reserve(function->arena, &code, block->code.count + 1);
    for_each (instruction, &block->code) {
        const MachineInstruction *last = code.count ? &vector_last(&code) : NULL;
        if (instruction->opcode == SET && last &&
            has_property(function, last, INSTRUCTION_COMPARES) &&
            !(read_by(last) & written_by(instruction))) {
            MachineInstruction comparison = vector_pop(&code), clear = *instruction;
            clear.opcode = CLEAR;
            instruction->opcode = SET_BYTE;
            vector_push(function->arena, &code, clear);
            vector_push(function->arena, &code, comparison);
        }
        vector_push(function->arena, &code, *instruction);
    }
    block->code = code;
}

static void shorten_block(MachineFunction *function, MachineBlock *block)
{
    bool are_flags_live = false, has_set = false;
    for_each_reversed (instruction, &block->code) {
        if (!are_flags_live)
            shorten(function, instruction == block->code.items ? NULL : instruction - 1,
                    instruction);
        if (has_property(function, instruction, INSTRUCTION_SETS_FLAGS))
            are_flags_live = false;
        if (has_property(function, instruction, INSTRUCTION_READS_FLAGS))
            are_flags_live = true;
        has_set |= instruction->opcode == SET;
    }
    if (has_set && function->options->level > 0)
        clear_before_comparing(function, block);
}

void x86_finish(MachineFunction *function)
{
    if (function->options->level > 0)
        reuse_all_flags(function);
    for_each (block, &function->blocks)
        shorten_block(function, *block);
    if (has_feature(function->target, FEATURE_AVX2))
        x86_clear_upper_halves(function);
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
