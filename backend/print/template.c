/* Printing one instruction from its template, and the labels that it may name. */
#include "backend/print/printer.h"

static void print_label(const Printer *printer, uint32_t number)
{
    buffer_string(printer->out, ".L");
    buffer_integer(printer->out, printer->first_label + number);
}

void print_block_label(const Printer *printer, const MachineBlock *block)
{
    print_label(printer, block->index);
}

void print_table_label(const Printer *printer, uint32_t table)
{
    print_label(printer, printer->function->blocks.count + table);
}

void print_anchor(Printer *printer, const MachineAddress *address)
{
    if (address->anchor == ANCHOR_SYMBOL) {
        print_symbol(printer->out, address->symbol);
    } else if (address->anchor == ANCHOR_TABLE) {
        print_table_label(printer, address->number);
    } else {
        buffer_string(printer->out, ".LC");
        buffer_integer(printer->out, address->number);
    }
    print_addend(printer->out, address->offset);
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Expands what follows a percent sign, and returns where that ends. */
static const char *expand(Printer *printer, const char *text)
{
    const Machine *machine = printer->function->target->machine;
    if (is_digit(text[0])) {
        machine->print_argument(printer, text[0] - '0', 0);
    } else if (text[0] == '%') {
        buffer_char(printer->out, '%');
    } else if (is_digit(text[1])) {
        machine->print_argument(printer, text[1] - '0', text[0]);
        text++;
    } else if (text[0] == 'c') {
        buffer_string(printer->out, machine->condition_names[printer->instruction->condition]);
    } else if (text[0] == 'l') {
        print_block_label(printer, printer->destination);
    } else {
        machine->print_escape(printer, text[0]);
    }
    return text + 1;
}

void print_from_template(Printer *printer, const MachineInstruction *instruction)
{
    printer->instruction = instruction;
    const char *text = machine_info(printer->function, instruction->opcode)->template;
    if (!*text)
        return;
    buffer_char(printer->out, '\t');
    while (*text) {
        if (*text == '%')
            text = expand(printer, text + 1);
        else
            buffer_char(printer->out, *text++);
    }
    buffer_char(printer->out, '\n');
}
