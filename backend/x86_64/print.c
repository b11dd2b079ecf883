/* Printing operands, and the parts of mnemonics that depend on types. */
#include "backend/x86_64/print.h"

#include "backend/frame.h"
#include "backend/x86_64/frame.h"

static bool uses_avx(const Printer *printer)
{
    return has_feature(printer->function->target, FEATURE_AVX);
}

static void print_register(Buffer *out, PhysicalRegister physical, unsigned size)
{
    if (physical >= ST0) {
        buffer_format(out, "%%st(%d)", physical - ST0);
    } else if (physical >= XMM0) {
        buffer_string(out, size > XMM_SIZE ? "%ymm" : "%xmm");
        buffer_integer(out, physical - XMM0);
    } else {
        buffer_char(out, '%');
        buffer_string(out, x86_general_register_name(physical, MIN(size, POINTER_SIZE)));
    }
}

/* What stands before and after a symbol, by the address's mode. */
static const struct {
    const char *prefix, *suffix;
} symbol_modes[] = {
    [MODE_RELATIVE] = {"", "(%rip)"},
    [MODE_ABSOLUTE] = {"", ""},
    [MODE_GOT] = {"", "@GOTPCREL(%rip)"},
    [MODE_THREAD] = {"%fs:", "@tpoff"},
    [MODE_THREAD_GOT] = {"", "@gottpoff(%rip)"},
    [MODE_THREAD_LOOKUP] = {"", "@tlsgd(%rip)"},
};

static void print_symbolic(Printer *printer, MachineAddress address)
{
    int32_t offset = address.offset;
    if (address.mode == MODE_THREAD)
        address.offset = 0;
    buffer_string(printer->out, symbol_modes[address.mode].prefix);
    print_anchor(printer, &address);
    buffer_string(printer->out, symbol_modes[address.mode].suffix);
    print_addend(printer->out, offset - address.offset);
}

static void print_index(Printer *printer, unsigned scale)
{
    buffer_char(printer->out, ',');
    print_register(printer->out, index_operand(printer->instruction)->physical, POINTER_SIZE);
    if (scale > 1) {
        buffer_char(printer->out, ',');
        buffer_char(printer->out, '0' + scale);
    }
}

static void print_address(Printer *printer, const MachineAddress *address)
{
    Buffer *out = printer->out;
    bool has_base = address->anchor == ANCHOR_REGISTER || is_in_frame(address);
    BaseAndOffset place = {.offset = address->offset};
    if (is_in_frame(address))
        place = x86_locate_in_frame(printer->function, address);
    else if (has_base)
        place.base = base_operand(printer->instruction)->physical;

    if (!has_base && address->anchor != ANCHOR_NONE)
        print_symbolic(printer, *address);
    else if (place.offset || !has_base)
        buffer_integer(out, place.offset);
    if (!has_base && !address->scale)
        return;
    buffer_char(out, '(');
    if (has_base)
        print_register(out, place.base, POINTER_SIZE);
    if (address->scale)
        print_index(printer, address->scale);
    buffer_char(out, ')');
}

static void print_place(Printer *printer, const MachineOperand *place, unsigned size)
{
    if (place->slot) {
        MachineAddress address = spill_address(place);
        print_address(printer, &address);
    } else {
        print_register(printer->out, place->physical, size);
    }
}

static unsigned modified_size(char modifier, Type type)
{
    switch (modifier) {
    case 'b': return 1;
    case 'w': return 2;
    case 'k': return 4;
    case 'q': return 8;
    case 'x': return 16;
    case 't': return 32;
    default: return type_size(type);
    }
}

/* The modifier `c` asks for a bare number or symbol, and `P` for the operand of a call. */
void x86_print_argument(Printer *printer, unsigned index, char modifier)
{
    const MachineInstruction *instruction = printer->instruction;
    const MachineOperand *place = argument_operand(instruction, index);
    if (modifier == 'A' || modifier == 'B') {
        print_register(printer->out, place->physical + 1 + (modifier - 'A'), 0);
    } else if (place) {
        if (modifier == 'P')
            buffer_char(printer->out, '*');
        print_place(printer, place, modified_size(modifier, instruction->type));
    } else if (instruction->arguments[index] != ARGUMENT_ADDRESS) {
        if (modifier != 'c')
            buffer_char(printer->out, '$');
        buffer_integer(printer->out, argument_immediate(instruction, index));
    } else if (modifier == 'P') {
        print_anchor(printer, &instruction->address);
    } else {
        print_address(printer, &instruction->address);
    }
}

static const char *vector_move(const Printer *printer, unsigned size)
{
    const char *mnemonic = size == 4 ? "vmovss" : size == 8 ? "vmovsd" : "vmovups";
    return mnemonic + !uses_avx(printer);
}

/* No single branch tells equal floats from unordered ones. */
static void print_branch(Printer *printer)
{
    Condition condition = printer->instruction->condition;
    if (condition == IF_ORDERED_AND_EQUAL) {
        uint32_t skip = printer->emitter->label_count++;
        buffer_format(printer->out, "jp .L%u\n\tje ", skip);
        print_block_label(printer, printer->destination);
        buffer_format(printer->out, "\n.L%u:", skip);
        return;
    }
    if (condition == IF_UNORDERED_OR_NOT_EQUAL) {
        buffer_string(printer->out, "jp ");
        print_block_label(printer, printer->destination);
        buffer_string(printer->out, "\n\t");
        condition = IF_NOT_EQUAL;
    }
    buffer_char(printer->out, 'j');
    buffer_string(printer->out, x86_condition_names[condition]);
    buffer_char(printer->out, ' ');
    print_block_label(printer, printer->destination);
}

static void print_test_for_zero(Printer *printer)
{
    const MachineOperand *place = argument_operand(printer->instruction, 0);
    bool is_register = place && !place->slot;
    buffer_string(printer->out, is_register ? "test" : "cmp");
    x86_print_escape(printer, 'z');
    buffer_string(printer->out, is_register ? " " : " $0,");
    x86_print_argument(printer, 0, 0);
    if (is_register) {
        buffer_char(printer->out, ',');
        x86_print_argument(printer, 0, 0);
    }
}

static void print_vex_source(Printer *printer, unsigned index, char modifier)
{
    if (uses_avx(printer)) {
        x86_print_argument(printer, index, modifier);
        buffer_char(printer->out, ',');
    }
}

void x86_print_escape(Printer *printer, char letter)
{
    Buffer *out = printer->out;
    Type type = printer->instruction->type;
    switch (letter) {
    case 'z': buffer_char(out, "bwlq"[floor_log2(type_size(type))]); break;
    case 'i': buffer_char(out, "bwdq"[floor_log2(lane_size(type))]); break;
    case 's':
    case 'p':
        buffer_char(out, letter == 's' && !is_vector(type) ? 's' : 'p');
        buffer_char(out, lane_bits(type) == 64 ? 'd' : 's');
        break;
    case 'v': buffer_string(out, uses_avx(printer) ? "v" : ""); break;
    case 'u': print_vex_source(printer, 1, 0); break;
    case 'o': print_vex_source(printer, 0, 0); break;
    case 'y': print_vex_source(printer, 0, 'x'); break;
    case 'm': buffer_string(out, vector_move(printer, type_size(type))); break;
    case 'e': buffer_string(out, type_size(type) == 8 ? "cqto" : "cltd"); break;
    case 'n': buffer_integer(out, printer->emitter->label_count); break;
    case 'N': buffer_integer(out, printer->emitter->label_count++); break;
    case 'j': print_branch(printer); break;
    case 't': print_test_for_zero(printer); break;
    default: internal_error("unknown escape '%c' in an instruction's template", letter);
    }
}

static void print_x87_copy(Printer *printer, const MachineOperand *to, const MachineOperand *from)
{
    MachineOperand pushed_down = *to;
    pushed_down.physical++;
    buffer_string(printer->out, from->slot ? "\tfldt " : "\tfld ");
    print_place(printer, from, 0);
    buffer_string(printer->out, to->slot ? "\n\tfstpt " : "\n\tfstp ");
    print_place(printer, &pushed_down, 0);
    buffer_char(printer->out, '\n');
}

void x86_print_copy(Printer *printer)
{
    const MachineOperand *to = &printer->instruction->operands[0], *from = to + 1;
    unsigned size = copy_size(printer->instruction);
    PhysicalRegister physical = (to->slot ? from : to)->physical;
    if (physical >= ST0) {
        print_x87_copy(printer, to, from);
        return;
    }
    buffer_char(printer->out, '\t');
    if (physical < XMM0)
        buffer_string(printer->out, size == 4 ? "movl" : "movq");
    else if (is_register_copy(printer->instruction))
        buffer_string(printer->out, uses_avx(printer) ? "vmovaps" : "movaps");
    else
        buffer_string(printer->out, vector_move(printer, size));
    buffer_char(printer->out, ' ');
    print_place(printer, from, size);
    buffer_char(printer->out, ',');
    print_place(printer, to, size);
    buffer_char(printer->out, '\n');
}
