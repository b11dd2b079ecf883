/* Linking at the level of the IR. */
#pragma once

#include "middle/link/assembly_words.h"
#include "middle/options.h"

/* Makes `options` honour those of one more module too: the stronger protection, the weaker
 * assumption, the higher level. */
void merge_code_options(CodeOptions *options, const CodeOptions *more);

/* Moves the code and data of `modules`, in link order, into the empty module `program`, resolving
 * names as a linker would. They must outlive it: their arenas still hold the data. */
void merge_modules(Module *program, Module *const *modules, uint32_t count);

/* Turns the definition of `symbol` into a declaration, as another has been preferred to it. */
void discard_definition(Symbol *symbol);

/* Makes every definition internal that is not among `visible`. */
void internalize(Module *program, const NameList *visible);
