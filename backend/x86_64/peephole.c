/* Choosing the shortest of equivalent instructions, once registers are known and where the flags
 * are dead. */
#include "backend/x86_64/passes.h"

/* mov a, b; add c, b  =>  lea (a, c), b */
static void merge_into_lea(MachineFunction *function, MachineInstruction *copy,
                           MachineInstruction *sum)
{
    if (!is_register_copy(copy) || !is_register_argument(sum, 0) ||
        copy->operands[0].physical != sum->operands[0].physical)
        return;
    MachineOperand *operands = arena_array(function->arena, MachineOperand, 3);
    operands[0] = sum->operands[0];
    operands[1] = copy->operands[1];
    MachineAddress address = {.anchor = ANCHOR_REGISTER};
    if (sum->arguments[2] == ARGUMENT_IMMEDIATE && sum->immediates[0] != INT32_MIN) {
        address.offset = sum->opcode == ADD ? sum->immediates[0] : -sum->immediates[0];
    } else if (sum->opcode == ADD && is_register_argument(sum, 2)) {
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
    MachineOperand *operands = arena_array(function->arena, MachineOperand, 3);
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
        if (instruction->immediates[0] == 0 && is_register_argument(instruction, 0))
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
            MachineInstruction comparison = vector_pop(&code);
            MachineInstruction clear = duplicate_instruction(function, instruction);
            clear.opcode = CLEAR;
            clear.operands[0].virtual_register = NO_REGISTER; /* the result is not there yet */
            instruction->opcode = SET_BYTE;
            vector_push(function->arena, &code, clear);
            vector_push(function->arena, &code, comparison);
        }
        vector_push(function->arena, &code, *instruction);
    }
    block->code = code;
}

void x86_shorten_block(MachineFunction *function, MachineBlock *block)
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
    if (has_set && is_optimizing(function))
        clear_before_comparing(function, block);
}
