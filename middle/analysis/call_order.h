/* The order in which to optimize a module's functions. */
#pragma once

#include "middle/ir/function.h"

typedef Vector(Symbol *) SymbolList;

/* The symbols that have a body, each after those that it names, except within a cycle. */
SymbolList functions_bottom_up(Arena *arena, const Module *module);
