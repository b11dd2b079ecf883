/* Operands and escapes of the templates in instructions.def.
 *
 * Argument modifiers                                  Escapes
 *   w x  a general register of that width               S W  the size letter of an access
 *   r    a register of the whole size; 0 is zr          A L  `a` if it acquires, `l` if it releases
 *   t    at the type that the immediate names           N    the opposite condition
 *   o    with its shift or extension                    R    `r` if the callee is in a register
 *   b    a vector as bytes                              P    the set-up for a far address
 *   Q    all 16 bytes, in lanes of the type             K    a constant, by moves
 *   H U  lanes half as wide: 8 or 16 bytes              X Y  the same into x16, and that register
 *   D    lanes twice as wide                            O    the address of a frame object
 *   e v  one lane: to be indexed, or as a scalar        Z    a zero extension
 *   a    a symbol    i  a float    n  a size letter */
#include "backend/aarch64/print.h"

#include "backend/aarch64/frame.h"

/* Addresses. */

/* What is left of a frame address for the access itself. It is based on x16 if it is too far. */
static BaseAndOffset near_part(const MachineInstruction *instruction, BaseAndOffset address)
{
    unsigned size = type_size(instruction->type);
    if (instruction->address.anchor == ANCHOR_REGISTER || is_pair(instruction) ||
        is_access_offset(address.offset, size))
        return address;
    int64_t within_page = address.offset & (ONE_IMMEDIATE - 1);
    return (BaseAndOffset){SCRATCH, is_access_offset(within_page, size) ? within_page : 0};
}

static void print_far_address_setup(Printer *printer)
{
    if (printer->instruction->address.anchor == ANCHOR_REGISTER)
        return;
    BaseAndOffset whole = resolve_address(printer->function, printer->instruction);
    BaseAndOffset near = near_part(printer->instruction, whole);
    if (near.base == whole.base)
        return;
    print_addition(printer->out, SCRATCH, whole.base, whole.offset - near.offset);
    buffer_string(printer->out, "\n\t");
}

static void print_index(Buffer *out, const MachineInstruction *instruction)
{
    static const char *const extensions[] = {
        [MODE_PLAIN] = ", lsl", [MODE_UNSIGNED_INDEX] = ", uxtw", [MODE_SIGNED_INDEX] = ", sxtw"};
    const MachineAddress *address = &instruction->address;
    buffer_string(out, ", ");
    print_sized_register(out, index_operand(instruction)->physical,
                         address->mode ? WORD : DOUBLE_WORD);
    if (address->mode || address->scale > 1)
        buffer_string(out, extensions[address->mode]);
    if (address->scale > 1) {
        buffer_char(out, ' ');
        buffer_integer(out, floor_log2(address->scale));
    }
}

static void print_address(Printer *printer)
{
    const MachineInstruction *instruction = printer->instruction;
    Buffer *out = printer->out;
    unsigned mode = instruction->address.mode;
    BaseAndOffset address = near_part(instruction, resolve_address(printer->function, instruction));
    buffer_char(out, '[');
    print_sized_register(out, address.base, DOUBLE_WORD);
    if (instruction->address.scale) {
        print_index(out, instruction);
    } else if (mode == MODE_LOW_BITS) {
        MachineAddress symbol = instruction->address;
        symbol.anchor = ANCHOR_SYMBOL;
        buffer_string(out, ", :lo12:");
        print_anchor(printer, &symbol);
    } else if (address.offset || mode != MODE_PLAIN) {
        buffer_string(out, mode == MODE_POST_INDEX ? "], " : ", ");
        buffer_integer(out, address.offset);
    }
    buffer_string(out, mode == MODE_PRE_INDEX ? "]!" : mode == MODE_POST_INDEX ? "" : "]");
}

/* Arguments. */

static void print_modified(Buffer *out, const MachineInstruction *instruction,
                           PhysicalRegister physical)
{
    static const char *const names[] = {"",        ", lsl ",  ", lsr ",  ", asr ",
                                        ", ror ",  ", uxtb ", ", uxth ", ", uxtw ",
                                        ", sxtb ", ", sxth ", ", sxtw "};
    Modifier modifier = instruction->immediates[1] >> MODIFIER_SHIFT;
    if (is_vector(instruction->type) && instruction_has(instruction->opcode, LOGICAL))
        print_arrangement(out, physical, type_size(instruction->type), 1);
    else
        print_typed_register(out, physical,
                             modifier >= EXTEND_UNSIGNED_BYTE ? TYPE_I32 : instruction->type);
    if (modifier) {
        buffer_string(out, names[modifier]);
        buffer_integer(out, instruction->immediates[1] & low_bits_mask(MODIFIER_SHIFT));
    }
}

static void print_register(Buffer *out, const MachineInstruction *instruction,
                           PhysicalRegister physical, char modifier)
{
    Type type = instruction->type;
    unsigned lane = lane_size(type);
    switch (modifier) {
    case 'w': print_sized_register(out, physical, WORD); break;
    case 'x': print_sized_register(out, physical, DOUBLE_WORD); break;
    case 'r': print_sized_register(out, physical, type_size(type)); break;
    case 'v': print_sized_register(out, physical, lane); break;
    case 't': print_typed_register(out, physical, instruction->immediates[0]); break;
    case 'o': print_modified(out, instruction, physical); break;
    case 'b':
        print_typed_register(out, physical,
                             is_vector(type) ? vector_type(TYPE_I8, type_size(type)) : type);
        break;
    case 'Q': print_arrangement(out, physical, QUAD_WORD, lane); break;
    case 'H': print_arrangement(out, physical, DOUBLE_WORD, lane / 2); break;
    case 'U': print_arrangement(out, physical, QUAD_WORD, lane / 2); break;
    case 'D': print_arrangement(out, physical, QUAD_WORD, lane * 2); break;
    case 'e': print_arrangement(out, physical, 0, lane); break;
    default: print_typed_register(out, physical, type);
    }
}

/* Such a float is a multiple of 1/128 below 32, so seven decimals are exact. */
static void print_float_immediate(Buffer *out, Type type, uint64_t bits)
{
    enum { DECIMALS = 10000000, UNIT = 128 };
    unsigned units = float_immediate_units(type, bits);
    buffer_format(out, "%s%u.%07u", bits >> (lane_bits(type) - 1) ? "-" : "", units / UNIT,
                  units % UNIT * (DECIMALS / UNIT));
}

static void print_immediate(Buffer *out, Type type, int64_t value, char modifier)
{
    if (modifier == 'r')
        buffer_string(out, register_bits(type) == 64 ? "xzr" : "wzr");
    else if (modifier == 'i')
        print_float_immediate(out, lane_type(type), value);
    else if (modifier == 'n')
        buffer_char(out, "bhw"[floor_log2(value / 8)]);
    else
        buffer_integer(out, value);
}

void aarch64_print_argument(Printer *printer, unsigned index, char modifier)
{
    const MachineInstruction *instruction = printer->instruction;
    const MachineOperand *operand = argument_operand(instruction, index);
    if (operand)
        print_register(printer->out, instruction, operand->physical, modifier);
    else if (instruction->arguments[index] != ARGUMENT_ADDRESS)
        print_immediate(printer->out, instruction->type, argument_immediate(instruction, index),
                        modifier);
    else if (modifier == 'a')
        print_anchor(printer, &instruction->address);
    else
        print_address(printer);
}

static void print_if(Buffer *out, bool condition, char letter)
{
    if (condition)
        buffer_char(out, letter);
}

static void print_object_address(Printer *printer)
{
    BaseAndOffset address = resolve_address(printer->function, printer->instruction);
    print_addition(printer->out, printer->instruction->operands[0].physical, address.base,
                   address.offset);
}

void aarch64_print_escape(Printer *printer, char letter)
{
    const MachineInstruction *instruction = printer->instruction;
    const MachineOperand *operands = instruction->operands;
    int64_t immediate = instruction->immediates[0];
    Buffer *out = printer->out;
    Type type = instruction->type;
    switch (letter) {
    case 'S': print_if(out, type < TYPE_I32, type == TYPE_I16 ? 'h' : 'b'); break;
    case 'W': print_immediate(out, type, lane_bits(type), 'n'); break;
    case 'A': print_if(out, instruction->condition & ACCESS_ACQUIRES, 'a'); break;
    case 'L': print_if(out, instruction->condition & ACCESS_RELEASES, 'l'); break;
    case 'R': print_if(out, argument_operand(instruction, 0), 'r'); break;
    case 'N': buffer_string(out, aarch64_condition_names[negated(instruction->condition)]); break;
    case 'P': print_far_address_setup(printer); break;
    case 'O': print_object_address(printer); break;
    case 'K': print_moves(out, operands[0].physical, immediate, register_bits(type)); break;
    case 'X': print_moves(out, SCRATCH, immediate, register_bits(type)); break;
    case 'Y': print_sized_register(out, SCRATCH, type_size(type)); break;
    case 'Z':
        print_zero_extension(out, operands[0].physical, operands[1].physical, immediate);
        break;
    default: internal_error("unknown escape '%c' in an instruction's template", letter);
    }
}
