/* Building a machine instruction from its row of the target's table: the row decides which
 * constants and loads are folded, and gives each register its role. */
#include "backend/select/internal.h"

MachineInstruction *append_instruction(Selector *selector, unsigned opcode,
                                       unsigned operand_capacity)
{
    Arena *arena = selector->function->arena;
    vector_reserve(arena, &selector->sequence, selector->sequence.count + 1);
    MachineInstruction *instruction = &selector->sequence.items[selector->sequence.count++];
    *instruction = (MachineInstruction){
        .opcode = opcode,
        .origin = instruction_of(selector->fn, selector->current)->origin,
    };
    if (operand_capacity)
        instruction->operands = arena_reserve(arena, operand_capacity * sizeof(MachineOperand));
    return instruction;
}

/* An instruction whose uses are being turned into registers, immediates and an address. */
typedef struct Draft {
    unsigned opcode;
    Type type;
    const InstructionInfo *info;
    const uint16_t *use_forms;
    unsigned definition_count, use_count, condition;
    bool has_address;
    Argument uses[MAX_ARGUMENTS];
} Draft;

static int64_t immediate_of(const Function *fn, Value constant)
{
    return type_of(fn, constant) == TYPE_I1 ? !is_zero(fn, constant) : signed_value(fn, constant);
}

static bool fits_as_immediate(const Selector *selector, const Draft *draft, Value value,
                              unsigned form)
{
    return (form & FORM_IMMEDIATE) && is_integer_constant(selector->fn, value) &&
           selector->machine->is_immediate(draft->opcode, draft->type,
                                           immediate_of(selector->fn, value));
}

static bool fits_as_memory(const Selector *selector, const Draft *draft, Value value, unsigned form)
{
    const Machine *machine = selector->machine;
    return (form & FORM_MEMORY) && !draft->has_address && is_foldable_load(selector, value) &&
           ((form & FORM_OWN_SIZE) ||
            type_size(type_of(selector->fn, value)) == type_size(draft->type)) &&
           (!machine->can_fold_load || machine->can_fold_load(selector, value));
}

/* How much is gained by having the argument in the second place of a commuting instruction. */
typedef enum FoldingRank { STAYS_IN_REGISTER, FOLDS_LOAD, FOLDS_CONSTANT, MUST_FOLD } FoldingRank;

static FoldingRank folding_rank(const Selector *selector, const Draft *draft,
                                const Argument *argument)
{
    unsigned form = draft->use_forms[1];
    if (argument->kind != IS_VALUE)
        return argument->kind == IS_REGISTER ? STAYS_IN_REGISTER : MUST_FOLD;
    if (fits_as_immediate(selector, draft, argument->value, form))
        return FOLDS_CONSTANT;
    return fits_as_memory(selector, draft, argument->value, form) ? FOLDS_LOAD : STAYS_IN_REGISTER;
}

/* Makes an immediate, an address or a register of a use that is still a value. */
static void resolve_use(Selector *selector, Draft *draft, unsigned index)
{
    const Function *fn = selector->fn;
    Argument *argument = &draft->uses[index];
    unsigned form = draft->use_forms[index];
    Value value = argument->value;
    if (fits_as_immediate(selector, draft, value, form)) {
        *argument = immediate_argument(immediate_of(fn, value));
    } else if (fits_as_memory(selector, draft, value, form)) {
        draft->has_address = true;
        *argument = address_argument(
            selector->machine->select_address(selector, operand(fn, value, 0), type_of(fn, value)));
    } else {
        bool is_copied = (form & FORM_FIXED) || (index == 0 && (draft->info->forms[0] & FORM_TIED));
        *argument = register_argument(is_copied && is_integer_constant(fn, value)
                                          ? local_register_of(selector, value)
                                          : register_of(selector, value));
    }
}

/* Whether the instruction could work on a spill slot of `name`, and would stay inside that. */
static bool may_spill(const Selector *selector, const Draft *draft, Register name, unsigned form)
{
    return (form & FORM_MEMORY) && !draft->has_address &&
           ((form & FORM_OWN_SIZE) ||
            selector->function->registers.items[name].size >= type_size(draft->type));
}

static Role role_of(unsigned form)
{
    if (form & FORM_DEF)
        return form & FORM_EARLY ? ROLE_EARLY_DEF : ROLE_DEF;
    return form & FORM_LATE ? ROLE_LATE_USE : ROLE_USE;
}

static void add_register(Selector *selector, const Draft *draft, Register name, unsigned form)
{
    MachineInstruction *instruction = last_emitted(selector);
    unsigned position = add_operand(instruction, name, role_of(form));
    instruction->arguments[instruction->argument_count++] = position;
    MachineOperand *added = &instruction->operands[position];
    if (form & FORM_FIXED)
        fix_operand(added, form & FORM_PHYSICAL_MASK);
    if (form & FORM_TIED) {
        added->flags |= OPERAND_TIED;
        added->tied_use = draft->definition_count;
    }
    if (may_spill(selector, draft, name, form))
        added->flags |= OPERAND_MAY_SPILL;
}

static void add_address(MachineInstruction *instruction, const Address *address, unsigned form)
{
    instruction->address = address->parts;
    if (address->parts.anchor == ANCHOR_REGISTER)
        add_operand(instruction, address->base, role_of(form));
    if (address->parts.scale)
        add_operand(instruction, address->index, role_of(form));
}

static void add_uses(Selector *selector, const Draft *draft)
{
    MachineInstruction *instruction = last_emitted(selector);
    unsigned immediate_count = 0, address_index = 0;
    for (unsigned index = 0; index < draft->use_count; index++) {
        const Argument *use = &draft->uses[index];
        if (use->kind == IS_REGISTER) {
            add_register(selector, draft, use->source, draft->use_forms[index]);
        } else if (use->kind == IS_IMMEDIATE) {
            instruction->arguments[instruction->argument_count++] =
                ARGUMENT_IMMEDIATE + immediate_count;
            instruction->immediates[immediate_count++] = use->immediate;
        } else {
            instruction->arguments[instruction->argument_count++] = ARGUMENT_ADDRESS;
            address_index = index;
        }
    }
    if (draft->has_address)
        add_address(instruction, &draft->uses[address_index].address,
                    draft->use_forms[address_index]);
}

static Register add_drafted(Selector *selector, const Draft *draft)
{
    const InstructionInfo *info = draft->info;
    MachineInstruction *instruction = append_instruction(
        selector, draft->opcode, draft->definition_count + draft->use_count + draft->has_address);
    instruction->type = draft->type;
    instruction->condition = draft->condition;
    instruction->clobbers = info->clobbers;
    for (unsigned index = 0; index < draft->definition_count; index++)
        add_register(selector, draft, new_register(selector, draft->type), info->forms[index]);
    add_uses(selector, draft);

    if ((info->properties & INSTRUCTION_CONSTANT) && instruction->operand_count == 1)
        instruction->flags |= MACHINE_REMATERIALIZABLE;
    if ((info->properties & INSTRUCTION_COMMUTES) && (info->forms[0] & FORM_TIED) &&
        draft->uses[1].kind == IS_REGISTER) {
        instruction->flags |= MACHINE_COMMUTES;
        /* The allocator may swap the two uses, so both must suit the form of the second. */
        if (!may_spill(selector, draft, draft->uses[0].source, draft->use_forms[1]))
            instruction->operands[2].flags &= ~OPERAND_MAY_SPILL;
    }
    return draft->definition_count ? instruction->operands[0].virtual_register : NO_REGISTER;
}

Register emit_instruction(Selector *selector, unsigned opcode, Type type, unsigned count,
                          const Argument *uses)
{
    Draft draft;
    draft.opcode = opcode;
    draft.type = type;
    draft.info = &selector->machine->instructions[opcode];
    draft.definition_count = draft.use_count = draft.condition = 0;
    draft.has_address = false;
    while (draft.info->forms[draft.definition_count] & FORM_DEF)
        draft.definition_count++;
    draft.use_forms = draft.info->forms + draft.definition_count;
    for (unsigned index = 0; index < count; index++) {
        draft.has_address |= uses[index].kind == IS_ADDRESS;
        if (uses[index].kind == IS_CONDITION)
            draft.condition = uses[index].immediate;
        else
            draft.uses[draft.use_count++] = uses[index];
    }
    if ((draft.info->properties & INSTRUCTION_COMMUTES) && draft.use_count > 1 &&
        draft.uses[0].kind == IS_VALUE &&
        folding_rank(selector, &draft, &draft.uses[0]) >
            folding_rank(selector, &draft, &draft.uses[1])) {
        SWAP(draft.uses[0], draft.uses[1]);
        draft.condition = negated(draft.condition);
    }
    for (unsigned index = 0; index < draft.use_count; index++)
        if (draft.uses[index].kind == IS_VALUE)
            resolve_use(selector, &draft, index);
    return add_drafted(selector, &draft);
}
