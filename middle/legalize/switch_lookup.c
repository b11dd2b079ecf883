/* Switches that only pick constants become loads from read-only tables.
 *
 *     switch (i) { case 0: x = 7; break; case 1: x = 3; ... }    =>    x = table[i] */
#include "middle/legalize/switch.h"

enum { MAX_LOOKUP_TABLES = 4 };

/* Where a switch's edge arrives, past a block that only jumps on. */
static Edge arrival_of(const Function *fn, const Block *origin, uint32_t edge)
{
    Edge direct = origin->successors.items[edge];
    if (opcode_of(fn, direct.block->first) == OP_JUMP)
        return direct.block->successors.items[0];
    return direct;
}

/* One phi's operands, in the order of the table. */
typedef struct Column {
    Value *values;
    uint32_t count;
} Column;

static bool is_uniform(Column column)
{
    for (uint32_t i = 1; i < column.count; i++)
        if (column.values[i] != column.values[0])
            return false;
    return true;
}

static bool fits_in_table(const Function *fn, Column column)
{
    for (uint32_t i = 0; i < column.count; i++) {
        Opcode opcode = opcode_of(fn, column.values[i]);
        if (opcode != OP_CONSTANT && opcode != OP_SYMBOL)
            return false;
    }
    return true;
}

/* The narrowest type from which sign extension gives back each entry. */
static Type entry_type(const Function *fn, Column column)
{
    Type type = type_of(fn, column.values[0]), narrowest = TYPE_I8;
    if (!is_integer(type) || type == TYPE_I128)
        return type;
    for (uint32_t i = 0; i < column.count; i++)
        while (!fits_signed(signed_value(fn, column.values[i]), lane_bits(narrowest)))
            narrowest++;
    return narrowest;
}

static Symbol *create_table(Function *fn, Column column, uint32_t entry_size)
{
    Module *module = fn->module;
    Symbol *table =
        create_constant_data(module, "switch", (uint64_t)column.count * entry_size, entry_size);
    for (uint64_t i = 0; i < column.count; i++) {
        Value value = column.values[i];
        if (!is_constant(fn, value)) {
            Relocation address = {i * entry_size, entry_size,
                                  .target = payload_of(fn, value)->symbol};
            vector_push(&module->arena, &table->relocations, address);
            continue;
        }
        for (uint32_t byte = 0; byte < entry_size; byte++)
            table->bytes[i * entry_size + byte] = constant_bits(fn, value) >> 8 * byte;
    }
    return table;
}

/* Whether the entries are integers that rise or fall by equal steps. */
static bool is_linear(const Function *fn, Column column, int64_t *step)
{
    Type type = type_of(fn, column.values[0]);
    if (type < TYPE_I8 || type > TYPE_I64)
        return false;
    uint64_t first = unsigned_value(fn, column.values[0]);
    *step = unsigned_value(fn, column.values[1]) - first;
    for (uint32_t i = 2; i < column.count; i++)
        if (signed_value(fn, column.values[i]) !=
            sign_extend(first + (uint64_t)*step * i, lane_bits(type)))
            return false;
    return true;
}

static Value look_up(Builder *builder, Column column, Value index)
{
    Function *fn = builder->fn;
    Type type = type_of(fn, column.values[0]);
    int64_t step;
    if (is_uniform(column))
        return column.values[0];
    if (is_linear(fn, column, &step)) {
        Value scaled = build_resize(builder, type, index, false);
        if (step != 1)
            scaled = build_with_constant(builder, OP_MUL, scaled, step);
        return build_binary(builder, OP_ADD, scaled, column.values[0]);
    }
    Type stored = entry_type(fn, column);
    Value table = symbol_address(fn, create_table(fn, column, type_size(stored)));
    Value address = build_gep(builder, table, index, type_size(stored), 0);
    Value entry = build_load(builder, stored, address, plain_access(type_size(stored)));
    return is_integer(type) ? build_resize(builder, type, entry, true) : entry;
}

/* Edges that all arrive at the phis of one block, or all at a bare return. */
typedef struct Choice {
    const Function *fn;
    Edge *arrivals;
    uint32_t count;
    bool returns;
} Choice;

static bool is_bare_return(const Function *fn, const Block *block)
{
    return opcode_of(fn, first_after_phis(fn, block)) == OP_RETURN;
}

/* What `value` is in the block that the edge arrives at. */
static Value value_on_arrival(const Function *fn, Value value, Edge arrival)
{
    bool is_chosen = opcode_of(fn, value) == OP_PHI && block_of(fn, value) == arrival.block;
    return is_chosen ? operand(fn, value, arrival.index) : value;
}

/* `phi` is NO_VALUE for result number `index`. */
static Column column_of(const Choice *choice, Value phi, uint32_t index)
{
    const Function *fn = choice->fn;
    Column column = {arena_array(scratch_of(fn), Value, choice->count), choice->count};
    for (uint32_t i = 0; i < choice->count; i++) {
        Edge arrival = choice->arrivals[i];
        column.values[i] =
            value_on_arrival(fn, phi ? phi : operand(fn, arrival.block->last, index), arrival);
    }
    return column;
}

typedef Vector(Column) ColumnList;

/* False if they need too many tables, or hold more than constants. */
static bool collect_columns(const Choice *choice, ColumnList *columns)
{
    const Function *fn = choice->fn;
    const Block *first = choice->arrivals[0].block;
    if (choice->returns)
        for (uint32_t i = 0; i < operand_count(fn, first->last); i++)
            vector_push(scratch_of(fn), columns, column_of(choice, NO_VALUE, i));
    else
        for_each_phi (phi, fn, first)
            vector_push(scratch_of(fn), columns, column_of(choice, phi, 0));
    uint32_t table_count = 0;
    for_each (column, columns)
        if (!is_uniform(*column) &&
            (!fits_in_table(fn, *column) || ++table_count > MAX_LOOKUP_TABLES))
            return false;
    return true;
}

static void hand_over(Builder *builder, const Choice *choice, const ValueList *chosen)
{
    if (choice->returns) {
        build_instruction(builder, OP_RETURN, TYPE_VOID, chosen->count, chosen->items);
        return;
    }
    Block *join = choice->arrivals[0].block;
    build_jump(builder, join);
    const Value *next = chosen->items;
    for_each_phi (phi, builder->fn, join)
        set_operand(builder->fn, phi, join->predecessors.count - 1, *next++);
}

bool may_pick_constants(const Function *fn, const Block *block)
{
    return opcode_of(fn, block->first) == OP_JUMP || opcode_of(fn, block->first) == OP_PHI ||
           is_bare_return(fn, block);
}

bool build_lookup_tables(Builder *builder, Block *origin, const uint32_t *edges, uint32_t count,
                         Value index)
{
    Function *fn = builder->fn;
    Choice choice = {fn, arena_array(scratch_of(fn), Edge, count), count, .returns = true};
    bool joins = true;
    for (uint32_t i = 0; i < count && (joins || choice.returns); i++) {
        choice.arrivals[i] = arrival_of(fn, origin, edges[i]);
        joins &= choice.arrivals[i].block == choice.arrivals[0].block;
        choice.returns &= is_bare_return(fn, choice.arrivals[i].block);
    }
    ColumnList columns = {0};
    if (!(joins || choice.returns) || !collect_columns(&choice, &columns))
        return false;
    ValueList chosen = {0};
    for_each (column, &columns)
        vector_push(scratch_of(fn), &chosen, look_up(builder, *column, index));
    hand_over(builder, &choice, &chosen);
    return true;
}
