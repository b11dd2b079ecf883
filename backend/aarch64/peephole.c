/* Combines neighbouring instructions once their registers are known.
 *
 *     ldr x1, [x0];  ldr x2, [x0, 8]    =>    ldp x1, x2, [x0]
 *     ldr x1, [x0];  add x0, x0, 8      =>    ldr x1, [x0], 8
 *
 * Each instruction looks a few places back for its partner, so the whole is linear. */
#include "backend/aarch64/frame.h"
#include "backend/aarch64/passes.h"
#include "backend/frame.h"

enum { WINDOW = 8, PAIR_OFFSET_BITS = 7, INDEX_OFFSET_BITS = 9 };

static MachineInstruction access_for_spill(const MachineInstruction *copy)
{
    MachineOperand *operands = copy->operands;
    bool is_store = operands[0].slot;
    Type type = operands[is_store].physical < V0 ? integer_of_size(copy_size(copy))
                                                 : float_of_size(copy_size(copy));
    return (MachineInstruction){
        .opcode = is_store ? STORE : LOAD,
        .operand_count = 1,
        .type = type,
        .argument_count = 2,
        .arguments = {0, ARGUMENT_ADDRESS},
        .operands = &operands[is_store],
        .address = spill_address(&operands[!is_store]),
        .origin = copy->origin,
    };
}

void expand_spills(MachineFunction *function)
{
    for_each (block, &function->blocks)
        for_each (instruction, &(*block)->code)
            if (instruction->opcode == MACHINE_COPY && !is_register_copy(instruction))
                *instruction = access_for_spill(instruction);
}

/* What a run of instructions does. */
typedef struct Effects {
    RegisterSet read, written;
    bool loads, stores;
} Effects;

static bool is_store(const MachineInstruction *instruction)
{
    return instruction->opcode == STORE || instruction->opcode == STORE_PAIR;
}

static bool is_access(const MachineInstruction *instruction)
{
    return instruction->opcode >= LOAD && instruction->opcode <= STORE_PAIR;
}

static void add_effects(Effects *effects, const MachineInstruction *instruction)
{
    effects->read |= read_by(instruction);
    effects->written |= written_by(instruction);
    if (is_access(instruction))
        *(is_store(instruction) ? &effects->stores : &effects->loads) = true;
}

static Effects effects_of(const MachineInstruction *instruction)
{
    Effects effects = {0};
    add_effects(&effects, instruction);
    return effects;
}

static bool are_independent(Effects a, Effects b)
{
    return !(a.written & (b.read | b.written)) && !(a.read & b.written) &&
           !(a.stores && (b.loads || b.stores)) && !(a.loads && b.stores);
}

/* An access at a base plus an offset, and nothing else. */
static bool is_simple_access(const MachineInstruction *instruction)
{
    return is_access(instruction) && instruction->address.mode == MODE_PLAIN &&
           !instruction->address.scale && !(instruction->condition & ACCESS_IS_VOLATILE);
}

/* The instructions so far. The newest is about to be combined with an earlier one. */
typedef struct Combiner {
    MachineFunction *function;
    MachineInstruction *code;
    uint32_t count;
} Combiner;

/* These leave `combined` in the place of instruction `earlier` or of the newest, and drop the
 * other. */

static void replace_earlier(Combiner *combiner, uint32_t earlier, MachineInstruction combined)
{
    combiner->code[earlier] = combined;
    combiner->count--;
}

static void replace_newest(Combiner *combiner, uint32_t earlier, MachineInstruction combined)
{
    MachineInstruction *code = combiner->code;
    code[--combiner->count] = combined;
    memmove(code + earlier, code + earlier + 1, (combiner->count - earlier) * sizeof *code);
}

/* Pairs. */

static bool is_pairable(const MachineInstruction *instruction)
{
    return (instruction->opcode == LOAD || instruction->opcode == STORE) &&
           is_simple_access(instruction) && type_size(instruction->type) >= WORD;
}

static MachineInstruction pair_of(MachineFunction *function, const MachineInstruction *low,
                                  const MachineInstruction *high)
{
    MachineInstruction pair = *low;
    pair.opcode = low->opcode == LOAD ? LOAD_PAIR : STORE_PAIR;
    pair.operands = arena_array(function->arena, MachineOperand, 3);
    pair.operand_count = pair.argument_count = 0;
    const MachineInstruction *halves[] = {low, high};
    for (unsigned i = 0; i < COUNT_OF(halves); i++) {
        bool is_zero = halves[i]->arguments[0] == ARGUMENT_IMMEDIATE;
        pair.arguments[pair.argument_count++] = is_zero ? ARGUMENT_IMMEDIATE : pair.operand_count;
        if (!is_zero)
            pair.operands[pair.operand_count++] = halves[i]->operands[0];
    }
    pair.arguments[pair.argument_count++] = ARGUMENT_ADDRESS;
    if (low->address.anchor == ANCHOR_REGISTER)
        pair.operands[pair.operand_count++] = *base_operand(low);
    return pair;
}

/* Joins the newest access with number `index`, across the effects of what lies between. */
static bool try_pair(Combiner *combiner, uint32_t index, Effects between)
{
    const MachineInstruction *first = &combiner->code[index],
                             *second = &combiner->code[combiner->count - 1];
    int64_t size = type_size(second->type);
    if (first->opcode != second->opcode || !is_pairable(first) || type_size(first->type) != size ||
        class_of_type(first->type) != class_of_type(second->type))
        return false;
    BaseAndOffset a = resolve_address(combiner->function, first),
                  b = resolve_address(combiner->function, second);
    int64_t low = MIN(a.offset, b.offset);
    if (a.base != b.base || MAX(a.offset, b.offset) != low + size || low % size ||
        !fits_signed(low / size, PAIR_OFFSET_BITS))
        return false;
    Effects of_first = effects_of(first), of_second = effects_of(second);
    bool is_early = are_independent(of_second, between);
    if ((of_first.written & (of_second.read | of_second.written)) ||
        (between.written & REGISTER_BIT(a.base)) ||
        !(is_early || are_independent(of_first, between)))
        return false;
    if (b.offset == low)
        SWAP(first, second);
    MachineInstruction pair = pair_of(combiner->function, first, second);
    (is_early ? replace_earlier : replace_newest)(combiner, index, pair);
    return true;
}

/* Write-back. */

/* Whether the instruction adds a constant to a 64-bit register in place. */
static bool is_step(const MachineInstruction *instruction)
{
    return instruction->opcode == ADD && instruction->arguments[2] == ARGUMENT_IMMEDIATE &&
           register_bits(instruction->type) == 64 &&
           instruction->operands[0].physical == instruction->operands[1].physical;
}

static bool is_register_access(const MachineInstruction *instruction)
{
    return is_simple_access(instruction) && instruction->address.anchor == ANCHOR_REGISTER;
}

static bool can_write_back(const MachineInstruction *access, int64_t step)
{
    for (const MachineOperand *item = access->operands; item != base_operand(access); item++)
        if (item->physical == base_operand(access)->physical)
            return false;
    int64_t size = type_size(access->type);
    if (is_pair(access))
        return step % size == 0 && fits_signed(step / size, PAIR_OFFSET_BITS);
    return fits_signed(step, INDEX_OFFSET_BITS);
}

/* The same for an access and a step of its base, in either order. */
static bool try_write_back(Combiner *combiner, uint32_t index, Effects between)
{
    const MachineInstruction *access = &combiner->code[index],
                             *step = &combiner->code[combiner->count - 1];
    bool is_access_first = step->opcode == ADD;
    if (!is_access_first)
        SWAP(access, step);
    if (!is_step(step) || !is_register_access(access))
        return false;
    PhysicalRegister base = step->operands[0].physical;
    int64_t distance = step->immediates[0],
            offset = access->address.offset + (is_access_first ? 0 : distance);
    if (base_operand(access)->physical != base ||
        ((between.read | between.written) & REGISTER_BIT(base)) ||
        (offset != 0 && offset != distance) || !can_write_back(access, distance))
        return false;
    MachineInstruction combined = *access;
    combined.address.mode = offset ? MODE_PRE_INDEX : MODE_POST_INDEX;
    combined.address.offset = distance;
    combined.clobbers = REGISTER_BIT(base);
    (is_access_first ? replace_earlier : replace_newest)(combiner, index, combined);
    return true;
}

/* Offers `attempt` the instructions before the newest, the nearest first, until it succeeds. */
static bool combine_newest(Combiner *combiner,
                           bool (*attempt)(Combiner *combiner, uint32_t index, Effects between))
{
    Effects between = {0};
    for (uint32_t back = 1; back < MIN(combiner->count, WINDOW); back++) {
        uint32_t index = combiner->count - 1 - back;
        if (instruction_has(combiner->code[index].opcode, BARRIER))
            break;
        if (attempt(combiner, index, between))
            return true;
        add_effects(&between, &combiner->code[index]);
    }
    return false;
}

static void combine_access(Combiner *combiner)
{
    const MachineInstruction *newest = &combiner->code[combiner->count - 1];
    if (is_pairable(newest) && combine_newest(combiner, try_pair))
        return;
    if (is_step(newest) || is_register_access(newest))
        combine_newest(combiner, try_write_back);
}

static void combine_in_block(MachineFunction *function, MachineBlock *block)
{
    Combiner combiner = {function, block->code.items, 0};
    for_each (instruction, &block->code) {
        MachineInstruction *newest = &combiner.code[combiner.count++];
        if (newest != instruction)
            *newest = *instruction;
        if (reuse_flags(block, combiner.count - 1))
            combiner.count--;
        else
            combine_access(&combiner);
    }
    block->code.count = combiner.count;
}

void combine_instructions(MachineFunction *function)
{
    for_each (block, &function->blocks)
        combine_in_block(function, *block);
}
