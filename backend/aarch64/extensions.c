/* Removes extensions from machine code in SSA form.
 *
 * An instruction on 32 bits clears the upper half of its register, and a narrow load all that it
 * does not fill. A load can as well extend the sign, if nobody has counted on those zeros. */
#include "backend/aarch64/passes.h"

typedef struct Definition {
    MachineInstruction *instruction;
    Register replacement;
    bool needs_zeros; /* something relies on the zeros above the value */
} Definition;

static unsigned bit_length(uint64_t value)
{
    return value ? floor_log2(value) + 1 : 0;
}

/* The bits of the result above which all are zero. */
static unsigned occupied_bits(const MachineInstruction *instruction)
{
    unsigned width = register_bits(instruction->type);
    bool has_immediate = instruction->arguments[2] == ARGUMENT_IMMEDIATE;
    switch (instruction->opcode) {
    case LOAD:
    case LOAD_ACQUIRE:
    case UMOV: return lane_bits(instruction->type);
    case CSET: return 1;
    case ZERO_EXTEND: return instruction->immediates[0];
    case UBFX: return instruction->immediates[1];
    case AND: return has_immediate ? MIN(bit_length(instruction->immediates[0]), width) : width;
    case LSR: return has_immediate ? width - instruction->immediates[0] : width;
    default:
        return instruction->opcode < FIRST_TARGET_OPCODE || instruction->opcode == LOAD_SIGNED
                   ? 64
                   : width;
    }
}

/* Whether the source's own instruction does the work, or has now been made to. */
static bool is_done_by(const MachineInstruction *extension, Definition *source)
{
    MachineInstruction *instruction = source->instruction;
    unsigned bits = extension->immediates[0];
    if (!instruction)
        return false;
    if (occupied_bits(instruction) + (extension->opcode == SIGN_EXTEND) <= bits) {
        source->needs_zeros = true;
        return true;
    }
    if (extension->opcode != SIGN_EXTEND)
        return false;
    if (instruction->opcode == LOAD && lane_bits(instruction->type) == bits && !source->needs_zeros)
        instruction->opcode = LOAD_SIGNED;
    return instruction->opcode == LOAD_SIGNED && lane_bits(instruction->type) <= bits;
}

static void rename_register(const Definition *definitions, Register *name)
{
    if (definitions[*name].replacement)
        *name = definitions[*name].replacement;
}

/* Definitions come before their uses, but for those of phis. */
static void clean_block(MachineFunction *function, MachineBlock *block, Definition *definitions)
{
    uint32_t kept = 0;
    for_each (instruction, &block->code) {
        for_each_machine_operand (item, instruction)
            rename_register(definitions, &item->virtual_register);
        if (instruction->opcode == ZERO_EXTEND || instruction->opcode == SIGN_EXTEND) {
            Register result = instruction->operands[0].virtual_register,
                     source = instruction->operands[1].virtual_register;
            if (is_done_by(instruction, &definitions[source])) {
                VirtualRegister *registers = function->registers.items;
                registers[source].size = MAX(registers[source].size, registers[result].size);
                definitions[result].replacement = source;
                continue;
            }
        }
        MachineInstruction *place = &block->code.items[kept++];
        if (place != instruction)
            *place = *instruction;
        if (place->operand_count && is_definition(&place->operands[0]))
            definitions[place->operands[0].virtual_register].instruction = place;
    }
    block->code.count = kept;
}

void remove_extensions(MachineFunction *function)
{
    Definition *definitions = arena_array(function->arena, Definition, function->registers.count);
    for_each (block, &function->blocks)
        clean_block(function, *block, definitions);
    for_each (block, &function->blocks)
        for_each (phi, &(*block)->phis)
            for (uint32_t i = 0; i < (*block)->predecessors.count; i++)
                rename_register(definitions, &phi->inputs[i]);
    for (Value value = 0; function->places && value < function->source->value_count; value++)
        rename_register(definitions, &function->places[value].name);
}
