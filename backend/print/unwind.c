/* The directives that tell an unwinder where the frame starts and where registers are saved. */
#include "backend/print/printer.h"

void print_number_line(Buffer *out, const char *before, int64_t number, const char *after)
{
    buffer_string(out, before);
    buffer_integer(out, number);
    buffer_string(out, after);
}

static void print_register_rule(Printer *printer, const char *directive, PhysicalRegister physical,
                                int64_t distance)
{
    print_number_line(printer->out, directive,
                      printer->function->target->machine->debug_register(physical), ",");
    print_number_line(printer->out, "", distance, "\n");
}

void print_frame_base(Printer *printer, PhysicalRegister base, int64_t depth)
{
    print_register_rule(printer, "\t.cfi_def_cfa ", base, depth);
}

void print_stack_depth(Printer *printer, int64_t depth)
{
    if (!printer->function->frame.has_frame_pointer)
        print_number_line(printer->out, "\t.cfi_def_cfa_offset ", depth, "\n");
}

void print_saved_register(Printer *printer, PhysicalRegister physical, int64_t depth)
{
    print_register_rule(printer, "\t.cfi_offset ", physical, -depth);
}

void print_restored_registers(Printer *printer, RegisterSet registers)
{
    const Machine *machine = printer->function->target->machine;
    const char *before = "\t.cfi_restore ";
    for_each_register (physical, registers) {
        print_number_line(printer->out, before, machine->debug_register(physical), "");
        before = ",";
    }
    if (registers)
        buffer_char(printer->out, '\n');
}
