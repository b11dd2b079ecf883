/* Prologues, epilogues, their unwind directives, and the places of frame objects. */
#include "backend/aarch64/frame.h"

#include "backend/aarch64/print.h"
#include "backend/frame.h"

#include <stdlib.h>

/* The saved registers, from the lowest address up. Of a vector register, 8 bytes are saved. */
typedef struct SaveArea {
    unsigned count;
    PhysicalRegister registers[FIRST_VECTOR_REGISTER];
    int64_t size;
} SaveArea;

static RegisterSet saved_registers(const Frame *frame)
{
    RegisterSet saved = frame->saved;
    if (frame->has_frame_pointer)
        saved |= REGISTER_BIT(FRAME_POINTER);
    if (frame->has_frame_pointer || frame->has_calls)
        saved |= REGISTER_BIT(LINK_REGISTER);
    return saved;
}

static int64_t save_size(const Frame *frame)
{
    return align_up(__builtin_popcountll(saved_registers(frame)) * DOUBLE_WORD, STACK_ALIGNMENT);
}

static int64_t local_size(const Frame *frame)
{
    return align_up(frame->local_size, STACK_ALIGNMENT);
}

int64_t aarch64_frame_size(const MachineFunction *function)
{
    return local_size(&function->frame) + save_size(&function->frame);
}

static SaveArea save_area_of(const Frame *frame)
{
    SaveArea area = {.size = save_size(frame)};
    RegisterSet saved = saved_registers(frame);
    RegisterSet record = REGISTER_BIT(FRAME_POINTER) | REGISTER_BIT(LINK_REGISTER);
    RegisterSet groups[] = {saved & record, saved & ~record};
    for (unsigned i = 0; i < COUNT_OF(groups); i++)
        for_each_register (physical, groups[i])
            area.registers[area.count++] = physical;
    return area;
}

BaseAndOffset resolve_address(const MachineFunction *function,
                              const MachineInstruction *instruction)
{
    const MachineAddress *address = &instruction->address;
    if (address->anchor == ANCHOR_REGISTER)
        return (BaseAndOffset){base_operand(instruction)->physical, address->offset};
    const Frame *frame = &function->frame;
    int64_t offset = offset_in_frame(function, address, aarch64_frame_size(function));
    if (frame->is_dynamic && address->anchor == ANCHOR_FRAME)
        return (BaseAndOffset){FRAME_POINTER, offset - local_size(frame)};
    return (BaseAndOffset){STACK_POINTER, offset};
}

static void print_saved_places(Printer *printer, const SaveArea *area)
{
    for (unsigned i = 0; i < area->count; i++)
        print_saved_register(printer, area->registers[i], area->size - i * DOUBLE_WORD);
}

static void print_restored(Printer *printer)
{
    print_restored_registers(printer, saved_registers(&printer->function->frame));
    print_frame_base(printer, STACK_POINTER, 0);
}

static bool starts_pair(const SaveArea *area, unsigned first)
{
    const PhysicalRegister *registers = area->registers + first;
    return first + 1 < area->count &&
           class_of_physical(registers[0]) == class_of_physical(registers[1]);
}

/* Starts a line that stores or loads register number `first` of the area, with the next one if they
 * can form a pair. `direction` is "st" or "ld". Returns how many it took. */
static unsigned begin_transfer(Buffer *out, const char *direction, const SaveArea *area,
                               unsigned first)
{
    unsigned count = 1 + starts_pair(area, first);
    buffer_char(out, '\t');
    buffer_string(out, direction);
    buffer_string(out, count == 2 ? "p\t" : "r\t");
    for (unsigned i = first; i < first + count; i++) {
        print_sized_register(out, area->registers[i], DOUBLE_WORD);
        buffer_string(out, ", ");
    }
    return count;
}

/* Transfers all but the first register or pair, which moves the stack pointer too. */
static void print_later_transfers(Buffer *out, const char *direction, const SaveArea *area)
{
    for (unsigned i = 1 + starts_pair(area, 0); i < area->count;) {
        int64_t offset = i * DOUBLE_WORD;
        i += begin_transfer(out, direction, area, i);
        print_number_line(out, "[sp, ", offset, "]\n");
    }
}

/* `to` = sp + `distance`. */
static void print_addition_line(Buffer *out, PhysicalRegister to, int64_t distance)
{
    buffer_char(out, '\t');
    print_addition(out, to, STACK_POINTER, distance);
    buffer_char(out, '\n');
}

/* Tells the unwinder of each step, where one instruction is not enough. */
static void move_stack_pointer(Printer *printer, int64_t from_depth, int64_t to_depth)
{
    int64_t distance = from_depth - to_depth;
    if (!is_arithmetic_immediate(distance) && llabs(distance) < TWO_IMMEDIATES) {
        int64_t halfway = to_depth + distance % ONE_IMMEDIATE;
        move_stack_pointer(printer, from_depth, halfway);
        distance = halfway - to_depth;
    }
    print_addition_line(printer->out, STACK_POINTER, distance);
    print_stack_depth(printer, to_depth);
}

/* Lowers the stack pointer by `size`, a page at a time. Meanwhile x16 holds its goal, and the
 * unwinder counts from there. */
static void print_probe_loop(Printer *printer, int64_t size)
{
    const Frame *frame = &printer->function->frame;
    Buffer *out = printer->out;
    print_addition_line(out, SCRATCH, -size);
    if (!frame->has_frame_pointer)
        print_frame_base(printer, SCRATCH, save_size(frame) + size);
    print_addition_line(out, STACK_POINTER, -PROBE_INTERVAL);
    buffer_string(out, "\tstr\txzr, [sp]\n\tcmp\tsp, x16\n\tb.ne\t.-12\n");
    if (!frame->has_frame_pointer)
        print_frame_base(printer, STACK_POINTER, save_size(frame) + size);
}

static void reserve_locals(Printer *printer)
{
    const Frame *frame = &printer->function->frame;
    Buffer *out = printer->out;
    int64_t size = local_size(frame), rest = frame->is_probed ? size % PROBE_INTERVAL : size;
    if (rest < size)
        print_probe_loop(printer, size - rest);
    if (!rest)
        return;
    int64_t depth = save_size(frame) + size;
    move_stack_pointer(printer, depth - rest, depth);
    if (frame->is_probed)
        buffer_string(out, "\tstr\txzr, [sp]\n");
}

/* Prints `text` if the return address is signed while it lies in memory. */
static void print_if_signed(Printer *printer, const char *text)
{
    const MachineFunction *function = printer->function;
    if (function->options->protect_returns &&
        (saved_registers(&function->frame) & REGISTER_BIT(LINK_REGISTER)))
        buffer_string(printer->out, text);
}

void aarch64_print_prologue(Printer *printer)
{
    const Frame *frame = &printer->function->frame;
    Buffer *out = printer->out;
    SaveArea area = save_area_of(frame);
    print_if_signed(printer, "\tpaciasp\n\t.cfi_negate_ra_state\n");
    if (area.count) {
        begin_transfer(out, "st", &area, 0);
        print_number_line(out, "[sp, ", -area.size, "]!\n");
        print_frame_base(printer, STACK_POINTER, area.size);
        print_later_transfers(out, "st", &area);
    }
    print_saved_places(printer, &area);
    if (frame->has_frame_pointer)
        buffer_string(out, "\tmov\tx29, sp\n\t.cfi_def_cfa_register x29\n");
    reserve_locals(printer);
}

void aarch64_print_epilogue(Printer *printer)
{
    const Frame *frame = &printer->function->frame;
    Buffer *out = printer->out;
    SaveArea area = save_area_of(frame);
    if (frame->has_frame_pointer && (frame->is_dynamic || local_size(frame)))
        buffer_string(out, "\tmov\tsp, x29\n");
    else if (local_size(frame))
        move_stack_pointer(printer, area.size + local_size(frame), area.size);
    if (!area.count)
        return;
    print_later_transfers(out, "ld", &area);
    begin_transfer(out, "ld", &area, 0);
    print_number_line(out, "[sp], ", area.size, "\n");
    print_restored(printer);
    print_if_signed(printer, "\tautiasp\n\t.cfi_negate_ra_state\n");
}

void aarch64_print_unwind_state(Printer *printer, bool has_frame)
{
    const Frame *frame = &printer->function->frame;
    SaveArea area = save_area_of(frame);
    print_if_signed(printer, "\t.cfi_negate_ra_state\n");
    if (!has_frame) {
        print_restored(printer);
        return;
    }
    if (frame->has_frame_pointer)
        print_frame_base(printer, FRAME_POINTER, area.size);
    else
        print_frame_base(printer, STACK_POINTER, area.size + local_size(frame));
    print_saved_places(printer, &area);
}
