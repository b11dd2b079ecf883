/* Inline assembly: GCC's constraints and modifiers. */
#include "backend/x86_64/assembly.h"

#include "backend/x86_64/print.h"

const Constraint x86_constraints[] = {
    FIXED_CONSTRAINT('a', CLASS_GENERAL, RAX),
    FIXED_CONSTRAINT('b', CLASS_GENERAL, RBX),
    FIXED_CONSTRAINT('c', CLASS_GENERAL, RCX),
    FIXED_CONSTRAINT('d', CLASS_GENERAL, RDX),
    FIXED_CONSTRAINT('S', CLASS_GENERAL, RSI),
    FIXED_CONSTRAINT('D', CLASS_GENERAL, RDI),
    FIXED_CONSTRAINT('Q', CLASS_GENERAL, RCX),
    FIXED_CONSTRAINT('t', CLASS_EXTENDED, ST0),
    FIXED_CONSTRAINT('u', CLASS_EXTENDED, ST0 + 1),
    CLASS_CONSTRAINT('q', CLASS_GENERAL),
    CLASS_CONSTRAINT('R', CLASS_GENERAL),
    CLASS_CONSTRAINT('x', CLASS_VECTOR),
    CLASS_CONSTRAINT('v', CLASS_VECTOR),
    RANGE_CONSTRAINT('I', 0, 31),
    RANGE_CONSTRAINT('J', 0, 63),
    RANGE_CONSTRAINT('K', INT8_MIN, INT8_MAX),
    RANGE_CONSTRAINT('M', 0, 3),
    RANGE_CONSTRAINT('N', 0, UINT8_MAX),
    RANGE_CONSTRAINT('e', INT32_MIN, INT32_MAX),
    RANGE_CONSTRAINT('Z', 0, UINT32_MAX),
    {0},
};

static bool print_assembly_immediate(Printer *printer, char modifier)
{
    const MachineInstruction *view = printer->instruction;
    if (!modifier || !strchr("cPnap", modifier))
        buffer_char(printer->out, '$');
    if (view->address.anchor != ANCHOR_SYMBOL) {
        uint64_t number = view->immediates[0];
        buffer_integer(printer->out, modifier == 'n' ? -number : number);
        return true;
    }
    print_anchor(printer, &view->address);
    if (modifier == 'a')
        buffer_string(printer->out, "(%rip)");
    return modifier != 'n';
}

bool x86_print_assembly_operand(Printer *printer, char modifier)
{
    const MachineInstruction *view = printer->instruction;
    const MachineOperand *place = argument_operand(view, 0);
    if (modifier == 'z' && is_power_of_2(type_size(view->type)) &&
        type_size(view->type) <= POINTER_SIZE) {
        x86_print_escape(printer, 'z');
    } else if (view->arguments[0] == ARGUMENT_IMMEDIATE) {
        return print_assembly_immediate(printer, modifier);
    } else if (place && modifier == 'h' && place->physical <= RBX) {
        buffer_format(printer->out, "%%%s", x86_high_byte_names[place->physical]);
    } else if (place && modifier == 'a' && place->physical < XMM0) {
        buffer_format(printer->out, "(%%%s)",
                      x86_general_register_name(place->physical, POINTER_SIZE));
    } else if (!modifier || strchr("bwkqxtP", modifier)) {
        x86_print_argument(printer, 0, modifier == 'P' ? 0 : modifier);
    } else {
        return false;
    }
    return true;
}
