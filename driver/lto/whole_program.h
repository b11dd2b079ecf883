/* Link-time optimization: which objects' IR to merge, and what the rest of the link needs of it. */
#pragma once

#include "driver/lto/trace.h"
#include "middle/link/merge.h"
#include "middle/link/stored.h"

typedef struct Unit {
    const LinkedObject *object;
    StoredModule stored;
    bool is_merged;
} Unit;

typedef struct WholeProgram {
    Driver *driver;
    const InputList *inputs;
    LinkTrace trace;
    Vector(Unit) units; /* one for each of the trace's objects */
    uint32_t merged_count;
    bool has_wrappers; /* the linker gets a --wrap */
    Target target;     /* with the instruction set of the merged units */
    CodeOptions code;
    Vector(Module *) parts;
} WholeProgram;

/* Returns whether there is anything to merge. Reports objects whose IR cannot be used. */
bool plan_whole_program(WholeProgram *program, Driver *driver, const InputList *inputs);

/* Fills the empty `module`, which must have the plan's target and options. */
void load_whole_program(WholeProgram *program, Module *module);

/* Call this once the module is gone. */
void free_whole_program(WholeProgram *program);

/* The inputs of the final link, with the object at `merged_path` for the merged ones. */
InputList final_link_inputs(WholeProgram *program, const char *merged_path);

/* Shared by those stages. */

ElfSymbolList symbols_of(WholeProgram *program, const Unit *unit);

/* Whether `input` is that object itself, rather than its archive. */
bool names_object(WholeProgram *program, const InputFile *input, const LinkedObject *object);
_Noreturn void report_damage(Context *context, const Unit *unit);
