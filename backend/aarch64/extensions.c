/* Removes extensions from machine code in SSA form.
 *
 * An instruction on 32 bits clears the upper half of its register, and a narrow load all that it
 * does not fill. A load can as well extend the sign, if nobody has counted on those zeros. */
#include "backend/aarch64/passes.h"

/* The definitions that one question may look at. */
enum { LONGEST_SEARCH = 16 };

typedef struct Definition {
    MachineInstruction *instruction; /* null for a phi */
    const Register *inputs;          /* of a phi */
    uint32_t input_count;
    Register replacement;
    bool needs_zeros; /* something relies on the zeros above the value */
} Definition;

/* A register, and all that flows into it through phis. */
typedef struct Sources {
    Register items[LONGEST_SEARCH];
    unsigned count;
} Sources;

static bool is_extension(const MachineInstruction *instruction)
{
    return instruction->opcode == ZERO_EXTEND || instruction->opcode == SIGN_EXTEND;
}

static Register current_name(const Definition *definitions, Register name)
{
    while (definitions[name].replacement)
        name = definitions[name].replacement;
    return name;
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
    case CONSTANT: return bit_length(instruction->immediates[0]);
    case ZERO_EXTEND: return instruction->immediates[0];
    case UBFX: return instruction->immediates[1];
    case AND: return has_immediate ? MIN(bit_length(instruction->immediates[0]), width) : width;
    case LSR: return has_immediate ? width - instruction->immediates[0] : width;
    case LOAD_SIGNED: return 64;
    default: return instruction->opcode < FIRST_TARGET_OPCODE ? 64 : width;
    }
}

/* False if there is no room. */
static bool add_source(Sources *sources, Register name)
{
    for (unsigned index = 0; index < sources->count; index++)
        if (sources->items[index] == name)
            return true;
    if (sources->count == LONGEST_SEARCH)
        return false;
    sources->items[sources->count++] = name;
    return true;
}

/* Whether no source has a one above its low `bits`. Adds the inputs of phis on the way. */
static bool fit_in_bits(const Definition *definitions, Sources *sources, unsigned bits)
{
    for (unsigned index = 0; index < sources->count; index++) {
        const Definition *source = &definitions[sources->items[index]];
        if (source->instruction ? occupied_bits(source->instruction) > bits
                                : !source->input_count || source->input_count > LONGEST_SEARCH)
            return false;
        for (uint32_t input = 0; input < source->input_count; input++)
            if (!add_source(sources, current_name(definitions, source->inputs[input])))
                return false;
    }
    return true;
}

/* Whether `source` is a load that extends the sign of `bits` or fewer, or has now been made one. */
static bool loads_signed(const Definition *source, unsigned bits)
{
    MachineInstruction *load = source->instruction;
    if (load && load->opcode == LOAD && lane_bits(load->type) == bits && !source->needs_zeros)
        load->opcode = LOAD_SIGNED;
    return load && load->opcode == LOAD_SIGNED && lane_bits(load->type) <= bits;
}

/* Replaces the extension's result by its operand, if that is extended already or can be. */
static void try_to_remove(MachineFunction *function, Definition *definitions,
                          const MachineInstruction *extension)
{
    Register result = extension->operands[0].virtual_register;
    Register input = current_name(definitions, extension->operands[1].virtual_register);
    unsigned bits = extension->immediates[0];
    bool is_signed = extension->opcode == SIGN_EXTEND;
    Sources sources = {.items = {input}, .count = 1};
    /* A signed load fills the whole register, where the extension might leave zeros. */
    bool may_load_signed = is_signed && !definitions[result].needs_zeros;
    if (!fit_in_bits(definitions, &sources, bits - is_signed) &&
        !(may_load_signed && loads_signed(&definitions[input], bits)))
        return;
    definitions[result].replacement = input;

    /* The added bits must survive a spill anywhere on their way. */
    VirtualRegister *registers = function->registers.items;
    for_each (source, &sources) {
        definitions[*source].needs_zeros = true;
        registers[*source].size = MAX(registers[*source].size, registers[result].size);
    }
}

static Definition *find_definitions(const MachineFunction *function)
{
    Definition *definitions = arena_array(function->arena, Definition, function->registers.count);
    for_each (block, &function->blocks) {
        for_each (phi, &(*block)->phis)
            definitions[phi->result] =
                (Definition){.inputs = phi->inputs, .input_count = (*block)->predecessors.count};
        for_each (instruction, &(*block)->code)
            if (instruction->operand_count && is_definition(&instruction->operands[0]))
                definitions[instruction->operands[0].virtual_register].instruction = instruction;
    }
    return definitions;
}

static void rename_in_block(const Definition *definitions, MachineBlock *block)
{
    for_each (phi, &block->phis)
        for (uint32_t index = 0; index < block->predecessors.count; index++)
            phi->inputs[index] = current_name(definitions, phi->inputs[index]);
    uint32_t kept = 0;
    for_each (instruction, &block->code) {
        if (is_extension(instruction) &&
            definitions[instruction->operands[0].virtual_register].replacement)
            continue;
        for_each_machine_operand (item, instruction)
            item->virtual_register = current_name(definitions, item->virtual_register);
        block->code.items[kept++] = *instruction;
    }
    block->code.count = kept;
}

void remove_extensions(MachineFunction *function)
{
    Definition *definitions = find_definitions(function);
    for_each (block, &function->blocks)
        for_each (instruction, &(*block)->code)
            if (is_extension(instruction))
                try_to_remove(function, definitions, instruction);
    for_each (block, &function->blocks)
        rename_in_block(definitions, *block);
    for (Value value = 0; function->places && value < function->source->value_count; value++)
        function->places[value].name = current_name(definitions, function->places[value].name);
}
