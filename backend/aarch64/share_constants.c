/* Lets one constant or page address serve the uses that follow it closely.
 *
 * Selection makes each afresh at its use. Sharing stops at a call, across which the value would
 * take a callee-saved register, and follows a branch only into blocks that have no other way in. */
#include "backend/aarch64/passes.h"

enum { REMEMBERED = 6, LONGEST_DISTANCE = 24 };

/* The latest constants, in a ring. */
typedef struct Recent {
    const MachineInstruction *instructions[REMEMBERED];
    uint32_t times[REMEMBERED];
    uint32_t next, now;
} Recent;

/* A single move costs no more than the copy that sharing may need. */
static bool is_worth_sharing(const MachineInstruction *instruction)
{
    if (instruction->opcode == CONSTANT)
        return plan_moves(instruction->immediates[0], register_bits(instruction->type)).length > 1;
    return instruction->opcode == FLOAT_BITS || instruction->opcode == POOLED_CONSTANT ||
           (instruction->opcode >= PAGE && instruction->opcode <= THREAD_INITIAL &&
            instruction->opcode != OBJECT_ADDRESS);
}

static bool is_same_constant(const MachineInstruction *a, const MachineInstruction *b)
{
    const MachineAddress *first = &a->address, *second = &b->address;
    if (a->opcode != b->opcode || a->type != b->type || a->immediates[0] != b->immediates[0] ||
        first->anchor != second->anchor)
        return false;
    if (first->anchor != ANCHOR_SYMBOL)
        return first->number == second->number;
    /* Bytes within one aligned stretch of a symbol lie in one page. */
    uint32_t stretch = a->opcode == PAGE ? MIN(first->symbol->alignment, (uint32_t)QUAD_WORD) : 1;
    return first->symbol == second->symbol && (uint32_t)(first->offset ^ second->offset) < stretch;
}

/* The register of an earlier instruction like this one, or else remembers it. */
static Register find_earlier(Recent *recent, const MachineInstruction *instruction)
{
    for (unsigned i = 0; i < REMEMBERED; i++) {
        const MachineInstruction *earlier = recent->instructions[i];
        if (earlier && recent->now - recent->times[i] <= LONGEST_DISTANCE &&
            is_same_constant(earlier, instruction)) {
            recent->times[i] = recent->now;
            return earlier->operands[0].virtual_register;
        }
    }
    recent->instructions[recent->next] = instruction;
    recent->times[recent->next] = recent->now;
    recent->next = (recent->next + 1) % REMEMBERED;
    return NO_REGISTER;
}

void share_constants(MachineFunction *function, Register *replacements)
{
    Recent *at_ends = arena_reserve(function->arena, function->blocks.count * sizeof *at_ends);
    for_each (item, &function->blocks) {
        const MachineBlock *block = *item;
        Recent *recent = &at_ends[block->index];
        *recent = block->predecessors.count == 1 ? at_ends[block->predecessors.items[0]->index]
                                                 : (Recent){0};
        for_each (instruction, &block->code) {
            recent->now++;
            if (instruction->opcode == MACHINE_CALL)
                *recent = (Recent){0};
            else if (is_worth_sharing(instruction))
                replacements[instruction->operands[0].virtual_register] =
                    find_earlier(recent, instruction);
        }
    }
}
