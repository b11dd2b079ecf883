/* The IR as text that reads back. docs/ir.md describes it. */
#pragma once

#include "middle/ir/function.h"
#include "support/buffer.h"

void print_module(Buffer *out, const Module *module);
void print_function(Buffer *out, const Function *fn);

/* Adds the symbols of `text`, which ends in a zero byte and starts at `location` in the source
 * table. Reports the first mistake and returns false. */
bool parse_module(Module *module, const char *text, Location location);
