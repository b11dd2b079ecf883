/* Static data: initializers and string literals as bytes and relocations. */
#include "frontend/lower/jump.h"
#include "frontend/lower/symbols.h"
#include "frontend/tree/constant.h"

#include <stdlib.h>

/* The x86-64 ABI aligns arrays of this size to it, and vector code gains on any target. */
enum { LARGE_ARRAY = 16 };

/* Of an object whose bytes go into the file. Code could not address what follows a larger one. */
enum { MAX_STORED_SIZE = INT32_MAX };

Symbol *string_symbol(UnitLowering *unit, const Expression *string)
{
    Module *module = unit->module;
    const char *bytes = string->string.bytes;
    uint64_t size = string->string.size, alignment = ctype_size(string->type->base);
    uint64_t key = hash_combine(hash_bytes(bytes, size), alignment);
    MapValue *place = map_place(&module->arena, &unit->strings, key);
    Symbol *symbol = place->pointer;
    if (symbol && symbol->size == size && symbol->alignment == alignment &&
        memcmp(symbol->bytes, bytes, size) == 0)
        return symbol;

    symbol = place->pointer = create_unique_symbol(module, "string", SYMBOL_DATA, LINKAGE_PRIVATE);
    symbol->flags |= SYMBOL_READ_ONLY;
    if (alignment == 1 && strnlen(bytes, size) + 1 == size)
        symbol->flags |= SYMBOL_MERGEABLE;
    symbol->alignment = alignment;
    symbol->size = symbol->byte_count = size;
    symbol->bytes = arena_copy(&module->arena, bytes, size);
    return symbol;
}

typedef struct DataWriter {
    UnitLowering *unit;
    Lowering *lowering;
    Symbol *symbol;
    Vector(uint8_t) bytes; /* up to the last one that is not zero */
    uint64_t written_end;  /* items below it may overwrite others */
    bool is_out_of_order;
    Map relocation_at; /* by offset, one more than the index; kept once out of order */
} DataWriter;

static void write_bits(DataWriter *writer, uint64_t offset, uint8_t bits, uint8_t mask)
{
    if (bits & mask)
        vector_extend(&writer->unit->module->scratch, &writer->bytes, offset + 1);
    if (offset < writer->bytes.count)
        writer->bytes.items[offset] = (writer->bytes.items[offset] & ~mask) | (bits & mask);
}

static void write_number(DataWriter *writer, const InitializerItem *item, Uint128 bits)
{
    const Member *field = item->bit_field;
    int shift = field ? field->bit_offset : 0;
    int remaining = field ? field->bit_width : 8 * ctype_size(item->value->type);
    for (uint64_t offset = item->offset; remaining > 0; offset++, shift = 0) {
        int count = MIN(8 - shift, remaining);
        write_bits(writer, offset, bits << shift, low_bits_mask(count) << shift);
        bits >>= count;
        remaining -= count;
    }
}

static void write_string(DataWriter *writer, uint64_t offset, const Expression *string)
{
    uint64_t size = ctype_size(string->type), copied = MIN(size, string->string.size);
    for (uint64_t i = 0; i < copied || (i < size && offset + i < writer->bytes.count); i++)
        write_bits(writer, offset + i, i < copied ? string->string.bytes[i] : 0, UINT8_MAX);
}

static Symbol *symbol_of_base(DataWriter *writer, const Expression *base)
{
    if (base->kind == EXPRESSION_STRING)
        return string_symbol(writer->unit, base);
    if (base->kind == EXPRESSION_LABEL_ADDRESS)
        return label_symbol(writer->lowering, base->label);
    return symbol_of(writer->unit, base->declaration);
}

static void index_relocation(DataWriter *writer, uint32_t index)
{
    uint64_t offset = writer->symbol->relocations.items[index].offset;
    map_place(&writer->unit->module->scratch, &writer->relocation_at, offset)->number = index + 1;
}

static void write_address(DataWriter *writer, const InitializerItem *item,
                          const ConstantValue *value)
{
    Relocation relocation = {
        .offset = item->offset,
        .size = ctype_size(item->value->type),
        .target = symbol_of_base(writer, value->base),
        .addend = value->integer,
    };
    if (value->kind == CONSTANT_LABEL_DIFFERENCE)
        relocation.base = symbol_of_base(writer, value->subtracted);
    vector_push(&writer->unit->module->arena, &writer->symbol->relocations, relocation);
    if (writer->is_out_of_order)
        index_relocation(writer, writer->symbol->relocations.count - 1);
    write_number(writer, item, 0);
}

/* Empties the relocations that the bytes from `begin` to `end` overlap. */
static void overwrite_relocations(DataWriter *writer, uint64_t begin, uint64_t end)
{
    for (uint32_t i = 0; !writer->is_out_of_order && i < writer->symbol->relocations.count; i++)
        index_relocation(writer, i);
    writer->is_out_of_order = true;
    for (uint64_t offset = begin - MIN(begin, POINTER_SIZE - 1); offset < end; offset++) {
        uint64_t number = map_get(&writer->relocation_at, offset).number;
        if (number && offset + writer->symbol->relocations.items[number - 1].size > begin)
            writer->symbol->relocations.items[number - 1].size = 0;
    }
}

static void write_item(DataWriter *writer, const InitializerItem *item)
{
    const Expression *expression = item->value;
    uint64_t end = item_end(item);
    if (item->offset < writer->written_end)
        overwrite_relocations(writer, item->offset, end);
    writer->written_end = MAX(writer->written_end, end);

    if (expression->type->kind == CTYPE_ARRAY) {
        write_string(writer, item->offset, expression);
        return;
    }
    ConstantValue value;
    require(evaluate_constant(expression, &value));
    if (value.kind == CONSTANT_INTEGER)
        write_number(writer, item, value.integer);
    else if (value.kind == CONSTANT_REAL)
        write_number(writer, item, real_to_bits(expression->type->format, value.real));
    else
        write_address(writer, item, &value);
}

static int compare_relocations(const void *first, const void *second)
{
    const Relocation *left = first, *right = second;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

static void sort_relocations(Symbol *symbol)
{
    uint32_t kept = 0;
    for_each (relocation, &symbol->relocations)
        if (relocation->size)
            symbol->relocations.items[kept++] = *relocation;
    symbol->relocations.count = kept;
    if (kept)
        qsort(symbol->relocations.items, kept, sizeof(Relocation), compare_relocations);
}

void fill_data(UnitLowering *unit, Lowering *lowering, Symbol *symbol,
               const Initializer *initializer)
{
    DataWriter writer = {.unit = unit, .lowering = lowering, .symbol = symbol};
    for_each (item, &initializer->items)
        write_item(&writer, item);
    if (writer.is_out_of_order)
        sort_relocations(symbol);
    if (symbol->relocations.count) {
        const Relocation *last = &vector_last(&symbol->relocations);
        vector_extend(&unit->module->scratch, &writer.bytes, last->offset + last->size);
    }
    symbol->size = MAX(symbol->size, initializer->size);
    symbol->byte_count = writer.bytes.count;
    if (writer.bytes.count)
        symbol->bytes = arena_copy(&unit->module->arena, writer.bytes.items, writer.bytes.count);
}

/* Such an object takes no room in the file. */
static bool is_writable_and_zero(const Declaration *variable)
{
    if (variable->type->qualifiers & QUALIFIER_CONST || variable->arguments->section)
        return false;
    for (uint32_t i = 0; variable->initializer && i < variable->initializer->items.count; i++)
        if (!is_zero_item(&variable->initializer->items.items[i]))
            return false;
    return true;
}

void define_variable(UnitLowering *unit, Lowering *lowering, const Declaration *variable)
{
    Symbol *symbol = symbol_of(unit, variable);
    unit->globals.items[variable->index].has_data = true;
    symbol->kind = SYMBOL_DATA;
    symbol->flags |= SYMBOL_DEFINED;
    symbol->size = ctype_size(variable->type);
    uint64_t size = variable->initializer ? variable->initializer->size : symbol->size;
    if (size > MAX_STORED_SIZE && !is_writable_and_zero(variable))
        error_at(unit->module->context, variable->location,
                 "an object of 2 GiB or more must be writable and start as zeros");
    else if (variable->initializer)
        fill_data(unit, lowering, symbol, variable->initializer);
    if (variable->type->kind == CTYPE_ARRAY && symbol->size >= LARGE_ARRAY &&
        !variable->alignment && !variable->arguments->section)
        symbol->alignment = LARGE_ARRAY;
}
