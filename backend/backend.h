/* The back end as the driver sees it: targets by name, and legalized IR to assembly text. */
#pragma once

#include "middle/target.h"
#include "support/buffer.h"

/* Sets up the target whose triple or architecture is `name`, with its baseline instruction set.
 * A null name means the host. False if there is no such target. */
bool find_target(Target *target, const char *name);

/* The triples of all targets in turn, and then null. */
const char *target_triple(unsigned index);

/* Applies -march=`name`. False if the target has no such architecture. */
bool set_architecture(Target *target, const char *name);

/* Applies -m`name`, as in "avx2" or "no-fma". False if the target has no such option. */
bool set_machine_option(Target *target, const char *name);

/* One assembly file in the making. Text is only ever appended to `out`, so the caller may drain it
 * between calls. What cannot be compiled is reported through the module's context. */
typedef struct Emitter Emitter;

/* Emits the file-scope asm statements. `source_name` names the file in the symbol table. */
Emitter *begin_assembly(Module *module, Buffer *out, const char *source_name);

/* `fn` must be legalized. Afterwards it is good only for destroy_function. */
void emit_function(Emitter *emitter, Function *fn);

/* Emits the module's data, aliases and constructors, and frees the emitter. */
void end_assembly(Emitter *emitter);
