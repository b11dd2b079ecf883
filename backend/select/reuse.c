/* Selection computes a constant, or the base of a far access, anew for each use. This lets a use
 * take an earlier one instead, along short straight paths without calls. */
#include "backend/select/internal.h"

/* How many results are remembered, and for how many instructions. */
enum { REMEMBERED = 8, LONGEST_REACH = 48 };

enum { SMALL_INTEGER_BITS = 17 };

typedef struct Recent {
    const MachineInstruction *definitions[REMEMBERED];
    uint32_t times[REMEMBERED]; /* of the last use */
    uint32_t now, count;
} Recent;

/* A small integer takes no more time or space than a copy of it. */
static bool is_worth_keeping(const MachineFunction *function, const MachineInstruction *instruction)
{
    if (instruction->flags & MACHINE_REBASES)
        return true;
    if (!(instruction->flags & MACHINE_REMATERIALIZABLE) ||
        instruction->opcode == MACHINE_UNDEFINED)
        return false;
    Register result = instruction->operands[0].virtual_register;
    return function->registers.items[result].register_class != CLASS_GENERAL ||
           instruction->address.anchor >= ANCHOR_SYMBOL ||
           !fits_signed(instruction->immediates[0], SMALL_INTEGER_BITS);
}

static bool have_same_result(Selector *selector, const MachineInstruction *first,
                             const MachineInstruction *second)
{
    return is_same_operation(first, second) &&
           (!(first->flags & MACHINE_REBASES) ||
            source_of(selector, first->operands[1].virtual_register) ==
                source_of(selector, second->operands[1].virtual_register));
}

/* An earlier instruction with the same result, or null after remembering this one. */
static const MachineInstruction *find_or_remember(Selector *selector, Recent *recent,
                                                  const MachineInstruction *instruction)
{
    uint32_t oldest = 0;
    for (uint32_t index = 0; index < recent->count; index++) {
        if (recent->now - recent->times[index] <= LONGEST_REACH &&
            have_same_result(selector, recent->definitions[index], instruction)) {
            recent->times[index] = recent->now;
            return recent->definitions[index];
        }
        if (recent->times[index] < recent->times[oldest])
            oldest = index;
    }
    uint32_t place = recent->count < REMEMBERED ? recent->count++ : oldest;
    recent->definitions[place] = instruction;
    recent->times[place] = recent->now;
    return NULL;
}

static void reuse_in_block(Selector *selector, MachineBlock *block, Recent *recent)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < block->code.count; index++) {
        MachineInstruction *instruction = &block->code.items[count];
        if (count != index)
            *instruction = block->code.items[index];
        recent->now++;
        if (instruction->clobbers)
            recent->count = 0;
        const MachineInstruction *earlier = is_worth_keeping(selector->function, instruction)
                                                ? find_or_remember(selector, recent, instruction)
                                                : NULL;
        if (earlier)
            alias_register(selector, instruction->operands[0].virtual_register,
                           earlier->operands[0].virtual_register);
        else
            count++;
    }
    block->code.count = count;
}

void reuse_results(Selector *selector)
{
    const MachineFunction *function = selector->function;
    Recent *at_end =
        arena_reserve(scratch_of(selector->fn), function->blocks.count * sizeof *at_end);
    for_each (item, &function->blocks) {
        MachineBlock *block = *item;
        Recent *recent = &at_end[block->index];
        recent->now = recent->count = 0;
        if (block->predecessors.count == 1)
            *recent = at_end[block->predecessors.items[0]->index];
        reuse_in_block(selector, block, recent);
    }
}
