/* Printing a function: its blocks, jumps, exits and jump tables. The text is terse, because the
 * assembler's time counts as ours. */
#include "backend/print/printer.h"

/* Padding for a loop is given up if it would take more bytes. */
enum { MOST_LOOP_PADDING = 10 };

enum { FETCH_LINE_BITS = 6, TYPICAL_INSTRUCTION_SIZE = 4 };

static bool comes_next(const Printer *printer, const MachineBlock *block)
{
    return block->index == printer->block->index + 1;
}

static void print_jump(Printer *printer, const MachineBlock *destination)
{
    static const MachineInstruction jump = {.opcode = MACHINE_JUMP};
    if (comes_next(printer, destination))
        return;
    printer->destination = destination;
    print_from_template(printer, &jump);
}

static void print_branch(Printer *printer, MachineInstruction branch)
{
    MachineBlock *const *successors = printer->block->successors.items;
    bool is_inverted = comes_next(printer, successors[0]) ||
                       (!comes_next(printer, successors[1]) && likelier_side(printer->block) == 1);
    branch.condition ^= is_inverted;
    printer->destination = successors[is_inverted];
    print_from_template(printer, &branch);
    print_jump(printer, successors[!is_inverted]);
}

/* A longjmp comes back by an indirect jump. */
static void print_call(Printer *printer, const MachineInstruction *call)
{
    print_from_template(printer, call);
    if (printer->function->source->calls_returns_twice)
        print_landing_pad(printer->emitter);
}

static bool ends_with_frame(const Printer *printer)
{
    return printer->block->has_frame || printer->block == printer->function->prologue_block;
}

/* What follows an exit finds the unwind state as it was before the epilogue. */
static void print_exit(Printer *printer, const MachineInstruction *instruction)
{
    bool resumes =
        ends_with_frame(printer) && printer->block->index + 1 < printer->function->blocks.count;
    if (resumes)
        buffer_string(printer->out, "\t.cfi_remember_state\n");
    if (ends_with_frame(printer))
        printer->function->target->machine->print_epilogue(printer);
    print_from_template(printer, instruction);
    if (resumes)
        buffer_string(printer->out, "\t.cfi_restore_state\n");
}

static bool is_entered_indirectly(const MachineFunction *function, const MachineBlock *block)
{
    for_each (from, &block->predecessors)
        if (jumps_indirectly(function, *from))
            return true;
    return false;
}

static bool is_entered_from_afar(const MachineBlock *block)
{
    for_each (from, &block->predecessors)
        if ((*from)->index + 1 != block->index)
            return true;
    return false;
}

/* A short loop moves to the next fetch line just if it would otherwise cross into that. */
static void align_loop(Printer *printer, uint32_t length)
{
    const Machine *machine = printer->function->target->machine;
    uint32_t size = length * TYPICAL_INSTRUCTION_SIZE;
    bool is_short = size <= machine->longest_unsplit_loop;
    buffer_format(printer->out, "\t.p2align %d,,%u\n",
                  is_short ? FETCH_LINE_BITS : machine->loop_alignment,
                  is_short ? size - 1 : MOST_LOOP_PADDING);
}

static void print_block_start(Printer *printer)
{
    const MachineBlock *block = printer->block;
    const Machine *machine = printer->function->target->machine;
    if (block->loop_length)
        align_loop(printer, block->loop_length);
    if (block->label)
        print_symbol_label(printer->out, block->label);
    bool is_indirect = is_entered_indirectly(printer->function, block);
    if (is_indirect || is_entered_from_afar(block)) {
        print_block_label(printer, block);
        buffer_string(printer->out, ":\n");
    }
    if (is_indirect || block->index == 0)
        print_landing_pad(printer->emitter);
    if (block == printer->function->prologue_block)
        machine->print_prologue(printer);
}

/* `has_frame` is what the unwind directives say so far, and the result what they say at the end. */
static bool print_block(Printer *printer, bool has_frame)
{
    const MachineFunction *function = printer->function;
    const MachineBlock *block = printer->block;
    const Machine *machine = function->target->machine;
    if (has_frame != block->has_frame)
        machine->print_unwind_state(printer, block->has_frame);
    print_block_start(printer);
    for_each (instruction, &block->code) {
        printer->instruction = instruction;
        if (printer->emitter->dwarf)
            note_instruction(printer->emitter->dwarf, block, instruction);
        switch (instruction->opcode) {
        case MACHINE_ENTRY:
        case MACHINE_UNREACHABLE: break;
        case MACHINE_COPY: machine->print_copy(printer); break;
        case MACHINE_ASSEMBLY: print_inline_assembly(printer); break;
        case MACHINE_JUMP: print_jump(printer, block->successors.items[0]); break;
        case MACHINE_CALL: print_call(printer, instruction); break;
        case MACHINE_RETURN:
        case MACHINE_TAIL_CALL: print_exit(printer, instruction); break;
        default:
            if (has_property(function, instruction, INSTRUCTION_BRANCHES))
                print_branch(printer, *instruction);
            else
                print_from_template(printer, instruction);
        }
    }
    return ends_with_frame(printer);
}

/* Data may hold the address of a label whose block is gone. */
static void print_lost_labels(Printer *printer)
{
    const MachineFunction *function = printer->function;
    Map placed = {0};
    for_each (block, &function->blocks)
        if ((*block)->label)
            map_place(function->arena, &placed, (*block)->label->index)->number = true;
    for_each (label, &function->source->labels)
        if (!map_get(&placed, (*label)->index).number)
            print_symbol_label(printer->out, *label);
}

static void print_jump_tables(Printer *printer)
{
    const MachineFunction *function = printer->function;
    Buffer *out = printer->out;
    if (function->options->function_sections)
        buffer_format(out, "\t.pushsection .rodata.%u,\"a\"\n", printer->first_label);
    else
        buffer_string(out, "\t.pushsection .rodata\n");
    buffer_string(out, "\t.p2align 2\n");
    for (uint32_t table = 0; table < function->jump_tables.count; table++) {
        print_table_label(printer, table);
        buffer_string(out, ":\n");
        for_each (entry, &function->jump_tables.items[table]) {
            buffer_string(out, "\t.long ");
            print_block_label(printer, *entry);
            buffer_char(out, '-');
            print_table_label(printer, table);
            buffer_char(out, '\n');
        }
    }
    buffer_string(out, "\t.popsection\n");
}

static void print_function_start(Emitter *emitter, const MachineFunction *function)
{
    const Symbol *symbol = function->source->symbol;
    const Machine *machine = function->target->machine;
    bool is_fast = is_optimizing(function) && !function->options->optimize_size &&
                   !(symbol->flags & SYMBOL_COLD);
    unsigned alignment = is_fast ? machine->function_alignment : machine->instruction_alignment;
    if (symbol->alignment)
        alignment = MAX(alignment, floor_log2(symbol->alignment));
    enter_section_of(emitter, symbol);
    if (alignment)
        buffer_format(emitter->out, "\t.p2align %u\n", alignment);
    print_symbol_attributes(emitter->out, symbol);
    print_symbol_label(emitter->out, symbol);
    buffer_string(emitter->out, "\t.cfi_startproc\n");
}

void print_machine_function(Emitter *emitter, const MachineFunction *function)
{
    const Symbol *symbol = function->source->symbol;
    Printer printer = {
        .emitter = emitter,
        .out = emitter->out,
        .function = function,
        .first_label = emitter->label_count,
    };
    emitter->label_count += function->blocks.count + function->jump_tables.count;
    print_function_start(emitter, function);
    if (emitter->dwarf)
        begin_dwarf_function(emitter->dwarf, function);
    if (function->source->labels.count)
        print_lost_labels(&printer);
    bool has_frame = false;
    for_each (block, &function->blocks) {
        printer.block = *block;
        has_frame = print_block(&printer, has_frame);
    }
    if (emitter->dwarf)
        end_dwarf_function(emitter->dwarf);
    buffer_string(printer.out, "\t.cfi_endproc\n");
    print_directive(printer.out, ".size", symbol, ",.-");
    print_symbol(printer.out, symbol);
    buffer_char(printer.out, '\n');
    if (function->jump_tables.count)
        print_jump_tables(&printer);
}
