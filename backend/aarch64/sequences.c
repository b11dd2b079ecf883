/* Printing what takes more than a template: constants, large additions, extensions and copies. */
#include "backend/aarch64/print.h"

void print_moves(Buffer *out, PhysicalRegister to, uint64_t value, unsigned bits)
{
    MoveSequence moves = plan_moves(value, bits);
    buffer_string(out, "mov\t");
    print_sized_register(out, to, bits / 8);
    buffer_string(out, ", ");
    buffer_integer(out, sign_extend(moves.first, bits));
    for (unsigned shift = 0; moves.length > 1 && shift < bits; shift += HALFWORD_BITS) {
        if (!((moves.first ^ value) >> shift & HALFWORD_MASK))
            continue;
        buffer_string(out, "\n\tmovk\t");
        print_sized_register(out, to, bits / 8);
        buffer_format(out, ", %u, lsl %u", (unsigned)(value >> shift & HALFWORD_MASK), shift);
    }
}

static void print_two_registers(Buffer *out, const char *mnemonic, PhysicalRegister to,
                                PhysicalRegister from, unsigned size)
{
    buffer_string(out, mnemonic);
    print_sized_register(out, to, size);
    buffer_string(out, ", ");
    print_sized_register(out, from, size);
}

void print_addition(Buffer *out, PhysicalRegister to, PhysicalRegister from, int64_t offset)
{
    const char *mnemonic = offset < 0 ? "sub\t" : "add\t";
    int64_t magnitude = offset < 0 ? -offset : offset;
    if (magnitude >= TWO_IMMEDIATES) {
        print_moves(out, SCRATCH, magnitude, 64);
        buffer_string(out, "\n\t");
        print_two_registers(out, mnemonic, to, from, DOUBLE_WORD);
        buffer_string(out, ", x16");
        return;
    }
    if (!is_arithmetic_immediate(magnitude)) {
        print_addition(out, to, from, offset - offset % ONE_IMMEDIATE);
        buffer_string(out, "\n\t");
        from = to;
        magnitude %= ONE_IMMEDIATE;
    }
    print_two_registers(out, mnemonic, to, from, DOUBLE_WORD);
    buffer_string(out, ", ");
    buffer_integer(out, magnitude);
}

void print_zero_extension(Buffer *out, PhysicalRegister to, PhysicalRegister from, unsigned bits)
{
    static const char *const mnemonics[] = {"uxtb\t", "uxth\t", "mov\t"};
    print_two_registers(out, mnemonics[floor_log2(bits / 8)], to, from, WORD);
}

void aarch64_print_copy(Printer *printer)
{
    const MachineInstruction *copy = printer->instruction;
    PhysicalRegister to = copy->operands[0].physical, from = copy->operands[1].physical;
    if (copy_size(copy) <= DOUBLE_WORD)
        print_two_registers(printer->out, to < V0 ? "\tmov\t" : "\tfmov\t", to, from,
                            copy_size(copy));
    else
        buffer_format(printer->out, "\tmov\tv%d.16b, v%d.16b", to - V0, from - V0);
    buffer_char(printer->out, '\n');
}
