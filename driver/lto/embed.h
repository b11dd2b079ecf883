/* What -flto adds to an object, beside its machine code. docs/lto.md describes the sections. */
#pragma once

#include "driver/lto/object_file.h"
#include "middle/link/stored.h"

/* Adds the module's IR to its own assembly, in sections that linkers leave out. */
void embed_ir(Module *module);

/* Turns on in `code` the protections that `object` was compiled with. */
void merge_protections(CodeOptions *code, Bytes object);
