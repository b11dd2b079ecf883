/* Variable arguments, as plain loads and stores.
 *
 * A variadic function saves the argument registers that its named parameters leave: the general
 * ones, then the vector ones. A va_list holds a cursor into each of these banks, and the address
 * of the next argument on the stack. */
#include "middle/legalize/calls.h"

/* The type in which each bank's registers are saved. */
static const Type saved_types[ARGUMENT_BANK_COUNT] = {TYPE_I64, TYPE_F128};

enum { SAVE_AREA_ALIGNMENT = 16 };

static const CallingConvention *convention_of(const Function *fn)
{
    return fn->module->target->calling_convention;
}

/* The offset in the save area just after the registers of `last`. */
static uint32_t bank_end(const Function *fn, Bank last)
{
    uint32_t end = 0;
    for (Bank bank = 0; bank <= last; bank++)
        end += convention_of(fn)->arguments[bank].count * type_size(saved_types[bank]);
    return end;
}

/* The bytes that register number `first` of a bank and the later ones take in the save area. */
static uint32_t bytes_from(const Function *fn, Bank bank, uint32_t first)
{
    return (convention_of(fn)->arguments[bank].count - first) * type_size(saved_types[bank]);
}

static Value load_field(Builder *builder, Type type, Value base, uint32_t offset)
{
    return build_load(builder, type, build_offset(builder, base, offset),
                      plain_access(type_size(type)));
}

static void store_field(Builder *builder, Value base, uint32_t offset, Value value)
{
    build_store(builder, build_offset(builder, base, offset), value,
                plain_access(type_size(type_of(builder->fn, value))));
}

UnnamedArguments receive_unnamed_arguments(Builder *builder, const CallPlan *plan,
                                           PlacedValues *incoming)
{
    static const Aggregate no_bytes = {.alignment = STACK_WORD, .member_alignment = STACK_WORD};
    Function *fn = builder->fn;
    UnnamedArguments unnamed = {
        .saved_registers = create_slot(fn, bank_end(fn, BANK_VECTOR), SAVE_AREA_ALIGNMENT),
        .stack = receive_parameter(fn, incoming,
                                   (Parameter){.type = TYPE_POINTER,
                                               .place = {PLACE_STACK, plan->stack_size},
                                               .aggregate = &no_bytes}),
    };
    for (Bank bank = 0; bank <= BANK_VECTOR; bank++) {
        const RegisterSequence *sequence = &convention_of(fn)->arguments[bank];
        unnamed.first_register[bank] = plan->used_registers[bank];
        for (uint32_t i = plan->used_registers[bank]; i < sequence->count; i++) {
            Parameter saved = {.type = saved_types[bank],
                               .place = {PLACE_REGISTER, sequence->registers[i]}};
            store_field(builder, unnamed.saved_registers,
                        bank_end(fn, bank) - bytes_from(fn, bank, i),
                        receive_parameter(fn, incoming, saved));
        }
    }
    return unnamed;
}

void lower_va_start(Function *fn, Value start, const UnnamedArguments *unnamed)
{
    Builder builder = builder_before(fn, start);
    Value list = operand(fn, start, 0);
    for (Bank bank = 0; bank <= BANK_VECTOR; bank++) {
        const ListBank *fields = &convention_of(fn)->list_banks[bank];
        int32_t cursor = fields->cursor_end - bytes_from(fn, bank, unnamed->first_register[bank]);
        store_field(&builder, list, fields->cursor_field, integer_constant(fn, TYPE_I32, cursor));
        store_field(&builder, list, fields->base_field,
                    build_offset(&builder, unnamed->saved_registers,
                                 bank_end(fn, bank) - fields->cursor_end));
    }
    store_field(&builder, list, convention_of(fn)->list_stack_field, unnamed->stack);
    delete_instruction(fn, start);
}

/* One argument that is read from a list. */
typedef struct Fetch {
    Value list, destination;
    const Parameter *value;
    Classification class;

    /* Of the banks that it uses. */
    Value cursors[ARGUMENT_BANK_COUNT], next_cursors[ARGUMENT_BANK_COUNT];
} Fetch;

/* Reads the cursors, and returns whether the saved registers still hold the argument. */
static Value test_cursors(Builder *builder, Fetch *fetch)
{
    Value fits = NO_VALUE;
    for (Bank bank = 0; bank <= BANK_VECTOR; bank++) {
        const ListBank *fields = &convention_of(builder->fn)->list_banks[bank];
        int64_t size = type_size(saved_types[bank]),
                needed = pieces_in_bank(&fetch->class, bank) * size;
        if (!needed)
            continue;
        Value cursor = load_field(builder, TYPE_I32, fetch->list, fields->cursor_field);
        if (fetch->class.starts_at_even_register) {
            cursor = build_with_constant(builder, OP_ADD, cursor, 2 * size - 1);
            cursor = build_with_constant(builder, OP_AND, cursor, -2 * size);
        }
        fetch->cursors[bank] = cursor;
        fetch->next_cursors[bank] = build_with_constant(builder, OP_ADD, cursor, needed);
        Value test =
            build_with_constant(builder, OP_SLE, fetch->next_cursors[bank], fields->cursor_end);
        fits = fits ? build_binary(builder, OP_AND, fits, test) : test;
    }
    return fits;
}

static void fetch_from_registers(Builder *builder, const Fetch *fetch)
{
    for (Bank bank = 0; bank <= BANK_VECTOR; bank++) {
        const ListBank *fields = &convention_of(builder->fn)->list_banks[bank];
        if (!fetch->cursors[bank])
            continue;
        store_field(builder, fetch->list, fields->cursor_field, fetch->next_cursors[bank]);
        Value base = load_field(builder, TYPE_POINTER, fetch->list, fields->base_field);
        Value cursor = build_convert(builder, OP_SEXT, TYPE_I64, fetch->cursors[bank]);
        Value saved = build_gep(builder, base, cursor, 1, 0);
        for (uint32_t i = 0, offset = 0; i < fetch->class.piece_count; i++) {
            Piece piece = fetch->class.pieces[i];
            if (piece.bank != bank)
                continue;
            store_piece(builder, fetch->value, fetch->destination, piece,
                        load_field(builder, piece.type, saved, offset));
            offset += type_size(saved_types[bank]);
        }
    }
}

static void close_banks(Builder *builder, const Fetch *fetch)
{
    for (Bank bank = 0; bank <= BANK_VECTOR; bank++) {
        const ListBank *fields = &convention_of(builder->fn)->list_banks[bank];
        if (pieces_in_bank(&fetch->class, bank) > 1)
            store_field(builder, fetch->list, fields->cursor_field,
                        integer_constant(builder->fn, TYPE_I32, fields->cursor_end));
    }
}

static Value align_address(Builder *builder, Value address, int64_t alignment)
{
    Value bits = build_convert(builder, OP_BITCAST, TYPE_I64, address);
    Value negated = build_binary(builder, OP_SUB, integer_constant(builder->fn, TYPE_I64, 0), bits);
    return build_gep(builder, address, build_with_constant(builder, OP_AND, negated, alignment - 1),
                     1, 0);
}

static void fetch_from_stack(Builder *builder, const Fetch *fetch)
{
    const CallingConvention *convention = convention_of(builder->fn);
    const Parameter *value = fetch->value;
    if (convention->overflow_closes_bank)
        close_banks(builder, fetch);
    Value address = load_field(builder, TYPE_POINTER, fetch->list, convention->list_stack_field);
    if (fetch->class.stack_alignment > STACK_WORD)
        address = align_address(builder, address, fetch->class.stack_alignment);
    store_field(builder, fetch->list, convention->list_stack_field,
                build_offset(builder, address, align_up(parameter_size(value), STACK_WORD)));
    if (value->aggregate)
        build_copy(builder, fetch->destination, address,
                   integer_constant(builder->fn, TYPE_I64, value->aggregate->size),
                   MIN(value->aggregate->alignment, fetch->class.stack_alignment));
    else
        store_whole(builder, value, fetch->destination, whole_at(builder, value, address));
}

static void fetch_from_either(Function *fn, Value position, Fetch *fetch)
{
    Builder builder = builder_before(fn, position);
    Value fits = test_cursors(&builder, fetch);
    Builder registers = builder_at_end(fn, create_block(fn), builder.origin);
    Builder stack = builder_at_end(fn, create_block(fn), builder.origin);
    Block *rest = split_block_before(fn, position);
    builder.before = NO_VALUE;
    build_branch(&builder, fits, registers.block, stack.block);
    fetch_from_registers(&registers, fetch);
    build_jump(&registers, rest);
    fetch_from_stack(&stack, fetch);
    build_jump(&stack, rest);
}

static void fetch_argument(Function *fn, Value position, const Parameter *value, Value destination)
{
    Fetch fetch = {.list = operand(fn, position, 0), .destination = destination, .value = value};
    fetch.class = convention_of(fn)->classify(fn->module->target, value, AS_UNNAMED_ARGUMENT);
    if (fetch.class.passing == PASS_BY_REFERENCE) {
        Parameter pointer = {.type = TYPE_POINTER};
        Value slot = create_value_slot(fn, &pointer);
        fetch_argument(fn, position, &pointer, slot);
        Builder builder = builder_before(fn, position);
        Value address = whole_at(&builder, &pointer, slot);
        store_whole(&builder, value, destination, whole_at(&builder, value, address));
    } else if (fetch.class.passing == PASS_IN_MEMORY) {
        Builder builder = builder_before(fn, position);
        fetch_from_stack(&builder, &fetch);
    } else if (fetch.class.piece_count) {
        fetch_from_either(fn, position, &fetch);
    }
}

void legalize_va_arg(Function *fn, Value fetch)
{
    fetch_argument(fn, fetch, payload_of(fn, fetch)->parameter, operand(fn, fetch, 1));
    delete_instruction(fn, fetch);
}
