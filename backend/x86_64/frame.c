/* Prologues, epilogues, their unwind directives, and the places of frame objects. */
#include "backend/x86_64/frame.h"

#include "backend/frame.h"
#include "backend/print/printer.h"

enum { RED_ZONE_SIZE = 128 };

/* How far rbp points below the incoming arguments: past the return address and its own old value.
 */
enum { FRAME_POINTER_DEPTH = 2 * POINTER_SIZE };

typedef struct FrameShape {
    int64_t pushed;   /* bytes, with the return address */
    int64_t locals;   /* bytes below those */
    int64_t reserved; /* how far the prologue lowers the stack pointer after its pushes */
} FrameShape;

static FrameShape shape_of(const MachineFunction *function)
{
    const Frame *frame = &function->frame;
    FrameShape shape = {
        .pushed =
            POINTER_SIZE * (1 + frame->has_frame_pointer + __builtin_popcountll(frame->saved)),
        .locals = frame->local_size,
    };
    bool is_leaf = !frame->has_calls && !frame->is_dynamic;
    if (!is_leaf || frame->local_alignment == STACK_ALIGNMENT)
        shape.locals = align_up(shape.pushed + shape.locals, STACK_ALIGNMENT) - shape.pushed;
    shape.reserved = is_leaf && shape.locals <= RED_ZONE_SIZE ? 0 : shape.locals;
    return shape;
}

int64_t x86_frame_size(const MachineFunction *function)
{
    FrameShape shape = shape_of(function);
    return shape.pushed + shape.locals;
}

BaseAndOffset x86_locate_in_frame(const MachineFunction *function, const MachineAddress *address)
{
    FrameShape shape = shape_of(function);
    int64_t size = shape.pushed + shape.locals, offset = offset_in_frame(function, address, size);
    if (function->frame.has_frame_pointer && address->anchor == ANCHOR_FRAME)
        return (BaseAndOffset){RBP, offset - size + FRAME_POINTER_DEPTH};
    return (BaseAndOffset){RSP, offset - shape.locals + shape.reserved};
}

static void print_stack_line(Buffer *out, const char *mnemonic, PhysicalRegister physical)
{
    buffer_string(out, mnemonic);
    buffer_string(out, x86_general_register_name(physical, POINTER_SIZE));
    buffer_char(out, '\n');
}

static void print_saved_places(Printer *printer)
{
    const Frame *frame = &printer->function->frame;
    int64_t depth = POINTER_SIZE * (1 + frame->has_frame_pointer);
    for_each_register (physical, frame->saved) {
        depth += POINTER_SIZE;
        print_saved_register(printer, physical, depth);
    }
}

/* Lowers the stack pointer by `size`, a page at a time. Meanwhile r11 holds its goal, and the
 * unwinder counts from there. */
static void print_probe_loop(Printer *printer, int64_t depth, int64_t size)
{
    Buffer *out = printer->out;
    bool counts_from_stack = !printer->function->frame.has_frame_pointer;
    print_number_line(out, "\tleaq ", -size, "(%rsp),%r11\n");
    if (counts_from_stack)
        print_frame_base(printer, R11, depth + size);
    print_number_line(out, "1:\tsubq $", PROBE_INTERVAL,
                      ",%rsp\n\torq $0,(%rsp)\n\tcmpq %r11,%rsp\n\tjne 1b\n");
    if (counts_from_stack)
        print_frame_base(printer, RSP, depth + size);
}

static void reserve_locals(Printer *printer, FrameShape shape)
{
    bool is_probed = printer->function->frame.is_probed;
    int64_t rest = is_probed ? shape.reserved % PROBE_INTERVAL : shape.reserved;
    if (rest < shape.reserved)
        print_probe_loop(printer, shape.pushed, shape.reserved - rest);
    if (!rest)
        return;
    print_number_line(printer->out, "\tsubq $", rest, ",%rsp\n");
    print_stack_depth(printer, shape.pushed + shape.reserved);
    if (is_probed)
        buffer_string(printer->out, "\torq $0,(%rsp)\n");
}

void x86_print_prologue(Printer *printer)
{
    const Frame *frame = &printer->function->frame;
    int64_t depth = POINTER_SIZE;
    if (frame->has_frame_pointer)
        buffer_string(printer->out, "\tpushq %rbp\n\t.cfi_def_cfa_offset 16\n\t.cfi_offset 6,-16\n"
                                    "\tmovq %rsp,%rbp\n\t.cfi_def_cfa_register 6\n");
    for_each_register (physical, frame->saved) {
        print_stack_line(printer->out, "\tpushq %", physical);
        depth += POINTER_SIZE;
        print_stack_depth(printer, depth);
    }
    reserve_locals(printer, shape_of(printer->function));
    print_saved_places(printer);
}

void x86_print_epilogue(Printer *printer)
{
    const Frame *frame = &printer->function->frame;
    FrameShape shape = shape_of(printer->function);
    int64_t depth = shape.pushed;
    bool can_leave = frame->has_frame_pointer && !frame->saved;
    if (frame->is_dynamic && !can_leave) {
        print_number_line(printer->out, "\tleaq ", FRAME_POINTER_DEPTH - depth, "(%rbp),%rsp\n");
    } else if (shape.reserved && !can_leave) {
        print_number_line(printer->out, "\taddq $", shape.reserved, ",%rsp\n");
        print_stack_depth(printer, depth);
    }
    for (RegisterSet rest = frame->saved; rest; rest ^= REGISTER_BIT(floor_log2(rest))) {
        print_stack_line(printer->out, "\tpopq %", floor_log2(rest));
        depth -= POINTER_SIZE;
        print_stack_depth(printer, depth);
    }
    if (frame->has_frame_pointer) {
        buffer_string(printer->out, can_leave ? "\tleave\n" : "\tpopq %rbp\n");
        print_frame_base(printer, RSP, POINTER_SIZE);
    }
}

void x86_print_unwind_state(Printer *printer, bool has_frame)
{
    const Frame *frame = &printer->function->frame;
    FrameShape shape = shape_of(printer->function);
    if (!has_frame) {
        print_frame_base(printer, RSP, POINTER_SIZE);
        print_restored_registers(printer,
                                 frame->saved | (frame->has_frame_pointer ? REGISTER_BIT(RBP) : 0));
        return;
    }
    if (frame->has_frame_pointer) {
        print_frame_base(printer, RBP, FRAME_POINTER_DEPTH);
        print_saved_register(printer, RBP, FRAME_POINTER_DEPTH);
    }
    print_stack_depth(printer, shape.pushed + shape.reserved);
    print_saved_places(printer);
}
