/* Debugging information in DWARF 5. The printer calls these under -g. They add labels and
 * directives to the code, and the .debug sections at the end. The assembler does the lines. */
#pragma once

#include "backend/machine.h"
#include "support/buffer.h"

typedef struct Dwarf Dwarf;

Dwarf *begin_dwarf(Module *module, Buffer *out, const char *source_name);

/* After the function's label. */
void begin_dwarf_function(Dwarf *dwarf, const MachineFunction *function);

/* Before each instruction, in the order of printing. */
void note_instruction(Dwarf *dwarf, const MachineBlock *block,
                      const MachineInstruction *instruction);

/* After the last instruction. */
void end_dwarf_function(Dwarf *dwarf);

/* Prints the sections and frees `dwarf`. */
void end_dwarf(Dwarf *dwarf);
