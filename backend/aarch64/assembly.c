/* Inline assembly: GCC's constraints and modifiers, and operands in the scratch register. */
#include "backend/aarch64/assembly.h"

#include "backend/aarch64/print.h"

static bool is_logical_word(int64_t value)
{
    return is_logical_immediate(value, 32);
}

static bool is_logical_double_word(int64_t value)
{
    return is_logical_immediate(value, 64);
}

static bool is_movable_word(int64_t value)
{
    return plan_moves(value, 32).length == 1;
}

static bool is_movable_double_word(int64_t value)
{
    return plan_moves(value, 64).length == 1;
}

const Constraint aarch64_constraints[] = {
    CLASS_CONSTRAINT('w', CLASS_VECTOR),
    RANGE_CONSTRAINT('I', 0, TWO_IMMEDIATES, is_arithmetic_immediate),
    RANGE_CONSTRAINT('J', -TWO_IMMEDIATES, 0, is_arithmetic_immediate),
    RANGE_CONSTRAINT('K', INT32_MIN, UINT32_MAX, is_logical_word),
    RANGE_CONSTRAINT('L', INT64_MIN, INT64_MAX, is_logical_double_word),
    RANGE_CONSTRAINT('M', INT32_MIN, UINT32_MAX, is_movable_word),
    RANGE_CONSTRAINT('N', INT64_MIN, INT64_MAX, is_movable_double_word),
    RANGE_CONSTRAINT('Z', 0, 0),
    RANGE_CONSTRAINT('S', 1, 0), /* no number, only a symbol */
    {0},
};

/* A register is named at its full width unless the modifier asks for a part. */
static bool print_assembly_register(Buffer *out, PhysicalRegister physical, char modifier)
{
    const char *letters = physical < V0 ? "wx" : "bhsdq";
    if (modifier == 'a' && physical < V0)
        buffer_format(out, "[x%d]", physical);
    else if (!modifier || strchr(letters, modifier))
        print_numbered(out, modifier ? modifier : physical < V0 ? 'x' : 'v', physical);
    else
        return false;
    return true;
}

bool aarch64_print_assembly_operand(Printer *printer, char modifier)
{
    const MachineInstruction *instruction = printer->instruction;
    const MachineOperand *operand = argument_operand(instruction, 0);
    if (operand)
        return print_assembly_register(printer->out, operand->physical, modifier);
    if (instruction->arguments[0] == ARGUMENT_ADDRESS) {
        aarch64_print_argument(printer, 0, 0);
        return !modifier;
    }
    int64_t value = instruction->immediates[0];
    if (instruction->address.anchor == ANCHOR_SYMBOL)
        print_anchor(printer, &instruction->address);
    else if (!value && (modifier == 'w' || modifier == 'x'))
        buffer_format(printer->out, "%czr", modifier);
    else
        buffer_integer(printer->out, modifier == 'n' ? -(uint64_t)value : (uint64_t)value);
    return !modifier || strchr("wxcn", modifier);
}

/* A spill or a constant that the allocator puts next to a statement may change the scratch
 * register, so the allocator must never put an operand there. This flag marks those that belong
 * there. */
enum { OPERAND_IN_SCRATCH = OPERAND_OWN_FLAG };

static void free_operands_of(MachineInstruction *statement)
{
    for (uint32_t index = 0; index < statement->assembly->argument_count; index++) {
        unsigned position = statement->assembly->arguments[index].argument;
        if (position >= ARGUMENT_IMMEDIATE)
            continue;
        MachineOperand *item = &statement->operands[position];
        if ((item->flags & OPERAND_FIXED) && item->physical == SCRATCH)
            item->flags = OPERAND_IN_SCRATCH;
    }
}

void free_scratch_operands(MachineFunction *function)
{
    for_each (block, &function->blocks)
        for_each (instruction, &(*block)->code)
            if (instruction->opcode == MACHINE_ASSEMBLY)
                free_operands_of(instruction);
}

/* Surrounds the statement at `position` with its copies. */
static void fill_operands_at(MachineFunction *function, MachineBlock *block, uint32_t position)
{
    const MachineInstruction statement = block->code.items[position];
    for_each_machine_operand (item, &statement) {
        if (!(item->flags & OPERAND_IN_SCRATCH))
            continue;
        MachineOperand to = {.physical = SCRATCH}, from = *item;
        if (is_definition(item))
            SWAP(to, from);
        MachineInstruction copy = allocated_copy(function, to, from, DOUBLE_WORD);
        copy.origin = statement.origin;
        /* Outputs come first, so the statement has not moved yet when theirs is added. */
        insert_code(function, block, position + is_definition(item), &copy, 1);
        item->physical = SCRATCH;
    }
}

void fill_scratch_operands(MachineFunction *function)
{
    for_each (block, &function->blocks)
        for (uint32_t position = (*block)->code.count; position-- > 0;)
            if ((*block)->code.items[position].opcode == MACHINE_ASSEMBLY)
                fill_operands_at(function, *block, position);
}
