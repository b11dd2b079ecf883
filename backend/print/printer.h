/* Assembly text: the state of the file and of the function being printed. */
#pragma once

#include "backend/backend.h"
#include "backend/dwarf/dwarf.h"
#include "backend/machine.h"

typedef struct PooledConstant {
    const uint8_t *bytes;
    uint32_t size;
} PooledConstant;

struct Emitter {
    Module *module;
    Buffer *out;
    Dwarf *dwarf;         /* under -g */
    Arena arena;          /* lasts as long as the file */
    Arena function_arena; /* reset after each function */
    uint32_t label_count; /* of numbered labels so far */
    const char *section;  /* as given to enter_section, or null if unknown */
    Vector(PooledConstant) constants;
    Map constant_by_hash;
    Map writable_sections; /* by the hash of a name that the program has chosen */
};

struct Printer {
    Emitter *emitter;
    Buffer *out;
    const MachineFunction *function;
    const MachineBlock *block;
    const MachineInstruction *instruction;
    const MachineBlock *destination; /* of the jump or branch being printed */
    uint32_t first_label;            /* the blocks' labels follow from here, then the tables' */
};

void print_file_start(Emitter *emitter, const char *source_name);
void print_machine_function(Emitter *emitter, const MachineFunction *function);

/* The data, the constant pool, aliases, constructors and declarations. */
void print_file_end(Emitter *emitter);

/* Notes which of the sections that the program names hold writable data. */
void survey_sections(Emitter *emitter);

/* Switches to the section of a function or an object. */
void enter_section_of(Emitter *emitter, const Symbol *symbol);

/* Switches to the section that `.section` is told by `description`. */
void enter_section(Emitter *emitter, const char *description);

/* The directives for a symbol's binding, visibility and type. */
void print_symbol_attributes(Buffer *out, const Symbol *symbol);

/* A line with a directive and a symbol, followed by `rest`. */
void print_directive(Buffer *out, const char *directive, const Symbol *symbol, const char *rest);

/* Under `mark_branch_targets`: lets indirect jumps and calls arrive here. */
void print_landing_pad(Emitter *emitter);

/* The current instruction, which is inline assembly. */
void print_inline_assembly(Printer *printer);

/* The symbol's name as the assembler must see it. */
void print_symbol(Buffer *out, const Symbol *symbol);

/* A line with the symbol as a label. */
void print_symbol_label(Buffer *out, const Symbol *symbol);

/* What is added to a symbol, with its sign. Nothing for zero. */
void print_addend(Buffer *out, int64_t addend);

/* The label and offset of an address that is anchored at a symbol, a constant or a table. */
void print_anchor(Printer *printer, const MachineAddress *address);

void print_block_label(const Printer *printer, const MachineBlock *block);
void print_table_label(const Printer *printer, uint32_t table);

/* Makes `instruction` the current one, and prints its lines. */
void print_from_template(Printer *printer, const MachineInstruction *instruction);

void print_number_line(Buffer *out, const char *before, int64_t number, const char *after);

/* Unwind directives. A depth counts down from where the incoming arguments start. */

/* From here on, `base` points at that depth. */
void print_frame_base(Printer *printer, PhysicalRegister base, int64_t depth);

/* The stack pointer has moved. Prints nothing in a function with a frame pointer. */
void print_stack_depth(Printer *printer, int64_t depth);

void print_saved_register(Printer *printer, PhysicalRegister physical, int64_t depth);
void print_restored_registers(Printer *printer, RegisterSet registers);

/* The register or spill slot that is argument `index`, or null for an immediate or an address. */
static inline const MachineOperand *argument_operand(const MachineInstruction *instruction,
                                                     unsigned index)
{
    unsigned position = instruction->arguments[index];
    return position < ARGUMENT_IMMEDIATE ? &instruction->operands[position] : NULL;
}

/* Argument `index`, which must be an immediate. */
static inline int64_t argument_immediate(const MachineInstruction *instruction, unsigned index)
{
    return instruction->immediates[instruction->arguments[index] - ARGUMENT_IMMEDIATE];
}
