/* Far branches. The assembler does not lengthen a branch that cannot reach, so we do, going by an
 * upper bound on the size of each instruction. */
#include "backend/aarch64/frame.h"
#include "backend/aarch64/passes.h"
#include "support/text.h"

/* In instructions, either way. */
enum { BIT_TEST_REACH = 1 << 13, BRANCH_REACH = 1 << 18 };

/* What an escape in a template, or the padding before a loop, may add. */
enum { LONGEST_ESCAPE = 4, LONGEST_PADDING = 3, LANDING_PAD = 1 };

/* No bound is known if the text has a directive. Labels count as statements. */
static uint64_t assembly_bound(const char *text)
{
    enum { PER_STATEMENT = 4 };
    uint64_t bound = 0;
    for (; *text; text += *text != '\0') {
        text += strspn(text, " \t");
        if (*text == '.' && !starts_with(text, ".L"))
            return BRANCH_REACH;
        text += strcspn(text, "\n;:");
        bound += PER_STATEMENT;
    }
    return bound;
}

static uint64_t instruction_bound(const MachineInstruction *instruction)
{
    if (instruction->opcode == MACHINE_ASSEMBLY)
        return assembly_bound(instruction->assembly->text);
    if (instruction->opcode == MACHINE_RETURN || instruction->opcode == MACHINE_TAIL_CALL)
        return LONGEST_PROLOGUE + 1;
    if (instruction->opcode == MACHINE_CALL)
        return 1 + LANDING_PAD;
    if (instruction_has(instruction->opcode, INSTRUCTION_BRANCHES))
        return 3; /* the far form, and a jump to the other successor */
    bool has_escape = is_in_frame(&instruction->address) || instruction->opcode == CONSTANT ||
                      instruction->opcode == FLOAT_BITS;
    uint64_t bound = has_escape ? 1 + LONGEST_ESCAPE : 1;
    const char *template = aarch64_instructions[instruction->opcode].template;
    for (; template && (template = strchr(template, '\n')); template ++)
        bound++;
    return bound;
}

/* By block index, and one more for the end: how many instructions come before, at most. */
static uint64_t *bound_block_starts(const MachineFunction *function)
{
    uint64_t *starts = arena_array(function->arena, uint64_t, function->blocks.count + 1);
    for_each (item, &function->blocks) {
        const MachineBlock *block = *item;
        uint64_t size = LANDING_PAD + (block->loop_length ? LONGEST_PADDING : 0);
        if (block == function->prologue_block)
            size += LONGEST_PROLOGUE;
        for_each (instruction, &block->code)
            size += instruction_bound(instruction);
        starts[block->index + 1] = starts[block->index] + size;
    }
    return starts;
}

static bool may_be_out_of_reach(const MachineBlock *block, const uint64_t *starts)
{
    const MachineInstruction *branch = terminator_of(block);
    uint64_t here = starts[block->index + 1], furthest = 0;
    for_each (next, &block->successors) {
        uint64_t there = starts[(*next)->index];
        furthest = MAX(furthest, MAX(here, there) - MIN(here, there));
    }
    uint64_t margin = instruction_bound(branch) + LONGEST_PADDING;
    return furthest + margin >= (branch->opcode == TEST_BIT ? BIT_TEST_REACH : BRANCH_REACH);
}

void relax_branches(MachineFunction *function)
{
    const uint64_t *starts = bound_block_starts(function);
    for_each (block, &function->blocks)
        if (ends_in_branch(function, *block) && may_be_out_of_reach(*block, starts))
            terminator_of(*block)->opcode++; /* to its far form */
}
