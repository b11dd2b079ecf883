/* Printing inline assembly with its operands filled in. */
#include "backend/print/printer.h"
#include "support/context.h"

#include <ctype.h>
#include <stdlib.h>

static bool print_operand(Printer *printer, const MachineInstruction *statement, uint64_t index,
                          char modifier)
{
    if (index >= statement->assembly->argument_count)
        return false;
    const AssemblyArgument *argument = &statement->assembly->arguments[index];
    bool is_register = argument->argument < ARGUMENT_IMMEDIATE;
    MachineInstruction view = {
        .type = argument->type,
        .argument_count = 1,
        .arguments = {is_register ? 0 : argument->argument},
        .immediates = {argument->immediate},
        .address = argument->address,
    };
    if (argument->argument != ARGUMENT_IMMEDIATE) {
        view.operands = &statement->operands[is_register ? argument->argument : argument->base];
        view.operand_count = 1;
    }
    printer->instruction = &view;
    bool is_printed = printer->function->target->machine->print_assembly_operand(printer, modifier);
    printer->instruction = statement;
    return is_printed;
}

/* Expands what follows a percent sign. Returns where that ends, or null if it makes no sense. */
static const char *expand(Printer *printer, const char *text, uint32_t unique_number)
{
    if (*text && strchr("%{|}", *text)) {
        buffer_char(printer->out, *text);
        return text + 1;
    }
    if (*text == '=') {
        buffer_integer(printer->out, unique_number);
        return text + 1;
    }
    char modifier = isalpha((unsigned char)*text) ? *text++ : 0;
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *end;
    uint64_t index = strtoul(text, &end, 10);
    return print_operand(printer, printer->instruction, index, modifier) ? end : NULL;
}

void print_inline_assembly(Printer *printer)
{
    const MachineInstruction *statement = printer->instruction;
    bool has_dialects = printer->function->target->machine->has_dialects;
    uint32_t unique_number = printer->emitter->label_count++;
    bool is_in_choice = false;
    buffer_char(printer->out, '\t');
    for (const char *text = statement->assembly->text; *text;) {
        char character = *text++;
        if (character == '%') {
            const char *end = expand(printer, text, unique_number);
            if (!end) {
                error_at(printer->emitter->module->context, statement->origin.location,
                         "invalid operand '%%%.2s' in 'asm'", text);
                break;
            }
            text = end;
        } else if (has_dialects && (character == '{' || (is_in_choice && character == '}'))) {
            is_in_choice = character == '{';
        } else if (is_in_choice && character == '|') {
            text += strcspn(text, "}");
        } else {
            buffer_char(printer->out, character);
        }
    }
    buffer_char(printer->out, '\n');
}
