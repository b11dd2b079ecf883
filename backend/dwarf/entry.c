/* Debugging information entries. Each gets the abbreviation that fits the attributes it has. */
#include "backend/dwarf/writer.h"
#include "backend/print/printer.h"
#include "support/context.h"

enum { LEB_BITS = 7, LEB_MORE = 1 << LEB_BITS };

void add_byte(DwarfExpression *expression, uint8_t byte)
{
    require(expression->length < sizeof expression->bytes);
    expression->bytes[expression->length++] = byte;
}

void add_with_number(DwarfExpression *expression, DwarfOperation operation, int64_t number)
{
    add_byte(expression, operation);
    for (; !fits_signed(number, LEB_BITS); number >>= LEB_BITS)
        add_byte(expression, number | LEB_MORE);
    add_byte(expression, number & ~LEB_MORE);
}

void print_expression(const Dwarf *dwarf, Buffer *out, const DwarfExpression *expression)
{
    const Symbol *symbol = expression->symbol;
    buffer_string(out, "\t.byte ");
    buffer_integer(out, expression->length + (symbol ? 1 + POINTER_SIZE : 0));
    if (symbol) {
        bool is_thread_local = symbol->flags & SYMBOL_THREAD_LOCAL;
        buffer_format(out, ",%d\n\t.8byte ", is_thread_local ? DW_OP_const8u : DW_OP_addr);
        print_symbol(out, symbol);
        if (is_thread_local)
            buffer_string(out, dwarf->module->target->machine->thread_offset_suffix);
    }
    for (int i = 0; i < expression->length; i++) {
        buffer_string(out, symbol && !i ? "\n\t.byte " : ",");
        buffer_integer(out, expression->bytes[i]);
    }
    buffer_char(out, '\n');
}

static void print_number(Buffer *out, uint64_t number)
{
    buffer_string(out, "\t.uleb128 ");
    if ((int64_t)number < 0)
        buffer_format(out, "%lu", number);
    else
        buffer_integer(out, number);
    buffer_char(out, '\n');
}

static void add_to_shape(Dwarf *dwarf, unsigned first, unsigned second)
{
    buffer_char(&dwarf->shape, ',');
    buffer_integer(&dwarf->shape, first);
    buffer_char(&dwarf->shape, ',');
    buffer_integer(&dwarf->shape, second);
}

void begin_entry(Dwarf *dwarf, DwarfTag tag, bool has_children)
{
    dwarf->shape.length = dwarf->values.length = 0;
    add_to_shape(dwarf, tag, has_children);
}

void end_entry(Dwarf *dwarf)
{
    const Name *shape = intern_string(&dwarf->module->context->names, buffer_text(&dwarf->shape));
    MapValue *number = map_place(&dwarf->arena, &dwarf->abbreviation_numbers, shape->index);
    if (!number->number) {
        number->number = ++dwarf->abbreviation_count;
        buffer_format(&dwarf->abbreviations, "\t.uleb128 %u%s,0,0\n", dwarf->abbreviation_count,
                      shape->text);
    }
    print_number(&dwarf->entries, number->number);
    buffer_string(&dwarf->entries, buffer_text(&dwarf->values));
}

void end_children(Dwarf *dwarf)
{
    print_number(&dwarf->entries, 0);
}

void label_entry(Dwarf *dwarf, uint32_t label)
{
    buffer_format(&dwarf->entries, ".Le%u:\n", label);
}

Buffer *add_attribute(Dwarf *dwarf, DwarfAttribute attribute, DwarfForm form)
{
    add_to_shape(dwarf, attribute, form);
    return &dwarf->values;
}

void add_text(Dwarf *dwarf, DwarfAttribute attribute, const char *text)
{
    if (!text)
        return;
    Buffer *out = add_attribute(dwarf, attribute, DW_FORM_string);
    buffer_string(out, "\t.asciz ");
    buffer_quoted(out, text, strlen(text));
    buffer_char(out, '\n');
}

void add_flag(Dwarf *dwarf, DwarfAttribute attribute, bool is_set)
{
    if (is_set)
        add_attribute(dwarf, attribute, DW_FORM_flag_present);
}

void add_reference(Dwarf *dwarf, DwarfAttribute attribute, uint32_t label)
{
    if (label)
        buffer_format(add_attribute(dwarf, attribute, DW_FORM_ref4), "\t.4byte .Le%u-.Linfo\n",
                      label);
}

void add_number(Dwarf *dwarf, DwarfAttribute attribute, uint64_t number)
{
    print_number(add_attribute(dwarf, attribute, DW_FORM_udata), number);
}

void add_expression(Dwarf *dwarf, DwarfAttribute attribute, const DwarfExpression *expression)
{
    print_expression(dwarf, add_attribute(dwarf, attribute, DW_FORM_exprloc), expression);
}

uint32_t file_number(Dwarf *dwarf, const Name *path)
{
    MapValue *number = map_place(&dwarf->arena, &dwarf->file_numbers, path->index);
    if (!number->number) {
        number->number = ++dwarf->file_count;
        buffer_format(dwarf->out, "\t.file %u ", dwarf->file_count);
        buffer_quoted(dwarf->out, path->text, path->length);
        buffer_char(dwarf->out, '\n');
    }
    return number->number;
}

void add_position(Dwarf *dwarf, DwarfAttribute file, DwarfAttribute line, Location location)
{
    SourcePosition position = source_position(&dwarf->module->context->sources, location);
    if (position.path) {
        add_number(dwarf, file, file_number(dwarf, position.path));
        add_number(dwarf, line, position.line);
    }
}
