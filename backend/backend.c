/* The way of a function through the back end. */
#include "backend/frame.h"
#include "backend/layout.h"
#include "backend/print/printer.h"
#include "backend/regalloc/regalloc.h"
#include "backend/select/select.h"
#include "support/context.h"

#include <stdlib.h>

Emitter *begin_assembly(Module *module, Buffer *out, const char *source_name)
{
    Emitter *emitter = reallocate(NULL, sizeof *emitter);
    *emitter = (Emitter){.module = module, .out = out};
    print_file_start(emitter, source_name);
    if (module->options->debug_info)
        emitter->dwarf = begin_dwarf(module, out, source_name);
    return emitter;
}

static void compile_function(Emitter *emitter, Function *fn)
{
    const Machine *machine = emitter->module->target->machine;
    Context *context = emitter->module->context;
    context->current_pass = "select";
    MachineFunction *function = select_instructions(emitter, fn);
    if (has_errors(context))
        return;
    machine->prepare(function);
    context->current_pass = "allocate-registers";
    allocate_registers(function);
    context->current_pass = "lay-out";
    remove_idle_copies(function);
    if (!lay_out_frame(function))
        return;
    if (is_optimizing(function))
        sink_entry_copies(function);
    place_prologue(function);
    if (is_optimizing(function))
        hoist_edge_moves(function);
    simplify_jumps(function);
    lay_out_blocks(function);
    machine->finish(function);
    context->current_pass = "print";
    print_machine_function(emitter, function);
}

void emit_function(Emitter *emitter, Function *fn)
{
    Context *context = emitter->module->context;
    context->current_function = fn->symbol->name->text;
    if (fn->symbol->linkage != LINKAGE_INLINE_ONLY)
        compile_function(emitter, fn);
    context->current_pass = context->current_function = NULL;
    arena_reset(&emitter->function_arena);
    arena_reset(scratch_of(fn));
}

void end_assembly(Emitter *emitter)
{
    print_file_end(emitter);
    if (emitter->dwarf)
        end_dwarf(emitter->dwarf);
    arena_free(&emitter->function_arena);
    arena_free(&emitter->arena);
    free(emitter);
}
