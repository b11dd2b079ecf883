/* Inline assembly: from GCC's constraints to the operands of one machine instruction. */
#include "backend/select/internal.h"
#include "support/context.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_OPERANDS = 60, NOT_TIED = -1 };

/* `i` and `s` come after all registers, since they yield to one for some symbols. */
static const Constraint shared_constraints[] = {
    CLASS_CONSTRAINT('r', CLASS_GENERAL),        CLASS_CONSTRAINT('p', CLASS_GENERAL),
    RANGE_CONSTRAINT('g', INT32_MIN, INT32_MAX), CLASS_CONSTRAINT('g', CLASS_GENERAL),
    RANGE_CONSTRAINT('X', INT64_MIN, INT64_MAX), CLASS_CONSTRAINT('X', CLASS_GENERAL),
    RANGE_CONSTRAINT('i', INT64_MIN, INT64_MAX), RANGE_CONSTRAINT('n', INT64_MIN, INT64_MAX),
    RANGE_CONSTRAINT('s', INT64_MIN, INT64_MAX), {0},
};

/* How one operand of the statement is passed. */
typedef struct Choice {
    Register name; /* NO_REGISTER for an immediate or an address without registers */
    RegisterClass register_class;
    int physical;
    int tied_output; /* or NOT_TIED */
} Choice;

typedef struct Statement {
    Selector *selector;
    Value value;
    const InlineAssembly *source;
    AssemblyArgument *arguments;
    Choice choices[MOST_OPERANDS];
    RegisterSet clobbers;
    bool keeps_addresses; /* no output takes the register of an operand in memory */
    bool has_failed;
} Statement;

static void refuse(Statement *statement, const char *format, const char *text)
{
    const Function *fn = statement->selector->fn;
    error_at(fn->module->context, instruction_of(fn, statement->value)->origin.location, format,
             text);
    statement->has_failed = true;
}

static bool allows_number(const Constraint *constraint, int64_t number)
{
    return number >= constraint->low && number <= constraint->high &&
           (!constraint->accepts || constraint->accepts(number));
}

/* Position-independent code cannot have an address as an instruction's immediate, but its text may
 * ask for the bare name. */
static bool may_print_symbol(const Statement *statement, uint32_t index)
{
    const MachineFunction *function = statement->selector->function;
    for (const char *modifier = "cPp"; *modifier; modifier++)
        if (strstr(statement->source->text,
                   arena_format(function->arena, "%%%c%u", *modifier, index)))
            return true;
    return function->options->model == CODE_FIXED;
}

/* Stores the operand as its argument's immediate if it is one that `constraint` takes. */
static bool take_immediate(Statement *statement, uint32_t index, const Constraint *constraint,
                           bool has_register)
{
    const Function *fn = statement->selector->fn;
    AssemblyArgument *argument = &statement->arguments[index];
    Value value = operand(fn, statement->value, statement->source->operands[index].operand);
    int64_t offset = 0;
    if (opcode_of(fn, value) == OP_GEP && operand_count(fn, value) == 1) {
        offset = payload_of(fn, value)->gep.offset;
        value = operand(fn, value, 0);
    }
    if (is_integer_constant(fn, value)) {
        argument->immediate = (uint64_t)signed_value(fn, value) + offset;
        if (!allows_number(constraint, argument->immediate))
            return false;
    } else {
        const char *letters = has_register && !may_print_symbol(statement, index) ? "SX" : "isSX";
        if (opcode_of(fn, value) != OP_SYMBOL || !strchr(letters, constraint->letter) ||
            !fits_signed(offset, 32))
            return false;
        argument->address = symbol_plus_offset(payload_of(fn, value)->symbol, offset).parts;
    }
    argument->argument = ARGUMENT_IMMEDIATE;
    return true;
}

/* The best that the operand's letters allow: an immediate, which is stored at once, then a register
 * of the type's own class, then any register. */
static const Constraint *best_constraint(Statement *statement, uint32_t index)
{
    const AssemblyOperand *source = &statement->source->operands[index];
    const Constraint *tables[] = {statement->selector->machine->constraints, shared_constraints};
    const Constraint *best = NULL;
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        for (const Constraint *constraint = tables[table]; constraint->letter; constraint++) {
            if (!strchr(source->constraint, constraint->letter))
                continue;
            if (constraint->is_immediate) {
                if (source->operand >= 0 && take_immediate(statement, index, constraint, best))
                    return constraint;
            } else if (!best || constraint->register_class == class_of_type(source->type)) {
                best = constraint;
            }
        }
    }
    return best;
}

/* Returns whether the operand needs a register, and describes that. */
static bool choose_register(Statement *statement, uint32_t index)
{
    const AssemblyOperand *source = &statement->source->operands[index];
    Choice *choice = &statement->choices[index];
    if (isdigit((unsigned char)source->constraint[0])) {
        uint32_t output = strtoul(source->constraint, NULL, 10);
        if (output >= MIN(index, statement->source->output_count) ||
            statement->source->operands[output].is_memory) {
            refuse(statement, "'%s' does not name an output in a register", source->constraint);
            return false;
        }
        *choice = statement->choices[output];
        choice->tied_output = output;
        return true;
    }
    /* After `@` come the letters of a condition, not of constraints. */
    const Constraint *constraint =
        strchr(source->constraint, '@') ? NULL : best_constraint(statement, index);
    if (!constraint)
        refuse(statement, "cannot satisfy the 'asm' constraint '%s'", source->constraint);
    if (!constraint || constraint->is_immediate)
        return false;
    choice->register_class = constraint->register_class;
    choice->physical = constraint->physical;
    if (source->variable) {
        choice->physical = statement->selector->machine->find_register(source->variable);
        if (choice->physical == UNKNOWN_REGISTER)
            refuse(statement, "unknown register name '%s'", source->variable);
        else
            choice->register_class = class_of_physical(choice->physical);
    }
    return true;
}

/* The type in which the operand's bits travel in a register of the chosen class. */
static Type carrier_type(Statement *statement, uint32_t index)
{
    const AssemblyOperand *source = &statement->source->operands[index];
    RegisterClass register_class = statement->choices[index].register_class;
    unsigned size = type_size(source->type);
    if (register_class == class_of_type(source->type))
        return source->type;
    if (register_class == CLASS_EXTENDED)
        refuse(statement, "the constraint '%s' is supported only for 'long double'",
               source->constraint);
    else if (size > POINTER_SIZE)
        refuse(statement, "the operand is too large for the constraint '%s'", source->constraint);
    if (register_class == CLASS_GENERAL)
        return size > 4 ? TYPE_I64 : TYPE_I32;
    return size > 4 ? TYPE_F64 : TYPE_F32;
}

/* Moves bits between the two register classes, through memory. */
static Register reinterpret(Selector *selector, Register source, Type from, Type to)
{
    if (from == to)
        return source;
    Address address =
        frame_address(create_frame_object(selector->function, POINTER_SIZE, POINTER_SIZE), 0);
    selector->machine->store(selector, from, address, register_argument(source));
    return selector->machine->load(selector, to, address);
}

static void choose_operand(Statement *statement, uint32_t index)
{
    Selector *selector = statement->selector;
    const AssemblyOperand *source = &statement->source->operands[index];
    AssemblyArgument *argument = &statement->arguments[index];
    Choice *choice = &statement->choices[index];
    *choice = (Choice){.physical = ANY_REGISTER, .tied_output = NOT_TIED};
    Value input =
        source->operand < 0 ? NO_VALUE : operand(selector->fn, statement->value, source->operand);
    argument->type = source->type;
    if (source->is_memory) {
        choice->name = register_of(selector, input);
        argument->argument = ARGUMENT_ADDRESS;
        argument->address.anchor = ANCHOR_REGISTER;
    } else if (choose_register(statement, index)) {
        argument->type = carrier_type(statement, index);
        choice->name = !input ? new_register(selector, argument->type)
                              : reinterpret(selector, local_register_of(selector, input),
                                            source->type, argument->type);
    }
}

static void read_clobbers(Statement *statement)
{
    static const char *const implied[] = {"memory", "cc", "flags", "fpsr", "dirflag"};
    for (uint32_t index = 0; index < statement->source->clobber_count; index++) {
        const char *name = statement->source->clobbers[index];
        int physical = statement->selector->machine->find_register(name);
        bool is_known = physical != UNKNOWN_REGISTER;
        if (is_known)
            statement->clobbers |= REGISTER_BIT(physical);
        for (size_t other = 0; other < COUNT_OF(implied); other++)
            is_known |= strcmp(name, implied[other]) == 0;
        if (!is_known)
            refuse(statement, "unknown register name '%s' in 'asm'", name);
    }
}

/* The registers that the inputs, or the outputs, need together. */
typedef struct Demand {
    RegisterSet fixed;
    unsigned others[REGISTER_CLASS_COUNT];
} Demand;

static void add_demand(Statement *statement, Demand *demand, uint32_t index)
{
    const Choice *choice = &statement->choices[index];
    if (choice->physical == ANY_REGISTER)
        demand->others[choice->register_class]++;
    else if (demand->fixed & REGISTER_BIT(choice->physical))
        refuse(statement, "the register for the constraint '%s' is already taken",
               statement->source->operands[index].constraint);
    else
        demand->fixed |= REGISTER_BIT(choice->physical);
}

static bool has_room(const MachineFunction *function, Demand demand)
{
    const Target *target = function->target;
    unsigned general = demand.others[CLASS_GENERAL] + __builtin_popcount((uint32_t)demand.fixed);
    unsigned vector =
        demand.others[CLASS_VECTOR] + __builtin_popcountll(demand.fixed >> FIRST_VECTOR_REGISTER);
    return general + function->frame.has_frame_pointer <= target->general_registers &&
           (!demand.others[CLASS_VECTOR] || vector <= target->vector_registers);
}

/* The allocator must never be asked for the impossible. Outputs and inputs may share registers, so
 * they are counted apart; clobbers and early outputs count on both sides. */
static void check_demand(Statement *statement)
{
    const InlineAssembly *source = statement->source;
    Demand inputs = {.fixed = statement->clobbers}, outputs = inputs;
    for (uint32_t index = 0; index < source->operand_count; index++) {
        const Choice *choice = &statement->choices[index];
        bool is_input = source->operands[index].operand >= 0;
        if (!choice->name || (choice->tied_output != NOT_TIED &&
                              source->operands[choice->tied_output].is_early_clobber))
            continue;
        if (!is_input)
            add_demand(statement, &outputs, index);
        if (is_input || source->operands[index].is_early_clobber)
            add_demand(statement, &inputs, index);
    }
    const MachineFunction *function = statement->selector->function;
    Demand all = {inputs.fixed | outputs.fixed,
                  {inputs.others[CLASS_GENERAL] + outputs.others[CLASS_GENERAL]}};
    if (function->frame.has_frame_pointer &&
        (all.fixed & REGISTER_BIT(statement->selector->machine->frame_pointer)))
        refuse(statement, "'%s' cannot change the frame pointer, which this function uses", "asm");
    else if (!has_room(function, inputs) || !has_room(function, outputs))
        refuse(statement, "'%s' needs more registers than there are", "asm");

    /* gcc reaches most variables without a register, so programs get by without an `&`. */
    statement->keeps_addresses = has_room(function, all);
}

static Role role_of(const Statement *statement, const AssemblyOperand *source)
{
    if (source->operand < 0)
        return source->is_early_clobber ? ROLE_EARLY_DEF : ROLE_DEF;
    return source->is_memory && statement->keeps_addresses ? ROLE_LATE_USE : ROLE_USE;
}

static void add_chosen(Statement *statement, MachineInstruction *instruction, uint32_t index)
{
    const AssemblyOperand *source = &statement->source->operands[index];
    const Choice *choice = &statement->choices[index];
    AssemblyArgument *argument = &statement->arguments[index];
    unsigned position = add_operand(instruction, choice->name, role_of(statement, source));
    *(source->is_memory ? &argument->base : &argument->argument) = position;
    if (choice->physical != ANY_REGISTER)
        fix_operand(&instruction->operands[position], choice->physical);
    if (choice->tied_output == NOT_TIED)
        return;
    MachineOperand *output =
        &instruction->operands[statement->arguments[choice->tied_output].argument];
    if (choice->physical != ANY_REGISTER) {
        output->role = ROLE_DEF;
    } else {
        output->flags |= OPERAND_TIED;
        output->tied_use = position;
    }
}

static void emit_statement(Statement *statement)
{
    Selector *selector = statement->selector;
    const InlineAssembly *source = statement->source;
    MachineInstruction *instruction =
        append_instruction(selector, MACHINE_ASSEMBLY,
                           source->operand_count + __builtin_popcountll(statement->clobbers));
    MachineAssembly *assembly = arena_new(selector->function->arena, MachineAssembly);
    *assembly = (MachineAssembly){source->text, statement->arguments, source->operand_count};
    instruction->assembly = assembly;
    for (uint32_t index = 0; index < source->operand_count; index++)
        if (statement->choices[index].name)
            add_chosen(statement, instruction, index);

    /* As temporaries, since a clobbered register may hold no operand either. */
    for_each_register (physical, statement->clobbers) {
        Register name =
            create_register(selector->function, class_of_physical(physical), POINTER_SIZE);
        add_fixed(instruction, name, ROLE_EARLY_DEF, physical);
    }
}

void select_assembly(Selector *selector)
{
    const InlineAssembly *source = payload_of(selector->fn, selector->current)->assembly;
    Statement statement = {
        .selector = selector,
        .value = selector->current,
        .source = source,
        .arguments =
            arena_array(selector->function->arena, AssemblyArgument, source->operand_count),
    };
    if (source->operand_count > MOST_OPERANDS) {
        refuse(&statement, "too many operands in '%s'", "asm");
        return;
    }
    read_clobbers(&statement);
    for (uint32_t index = 0; index < source->operand_count && !statement.has_failed; index++)
        choose_operand(&statement, index);
    if (!statement.has_failed)
        check_demand(&statement);
    if (statement.has_failed)
        return;
    emit_statement(&statement);
    for (uint32_t index = 0; index < source->output_count; index++)
        if (!source->operands[index].is_memory)
            define_result(selector, statement.value, index,
                          reinterpret(selector, statement.choices[index].name,
                                      statement.arguments[index].type,
                                      source->operands[index].type));
}
