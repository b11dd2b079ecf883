/* The jump table: one slot for each function, which becomes the function's address. */
#pragma once

#include "middle/ir/function.h"

/* The function behind an alias; any other symbol itself. */
static inline Symbol *aliased_symbol(Symbol *symbol)
{
    return symbol->alias_of ? symbol->alias_of : symbol;
}

/* By symbol index: whether the function's address may be in a pointer. */
const bool *find_address_taken(Module *module);

/* False if only the linkers can tell the function's address: an undefined weak one may be null, and
 * another module may replace an exported one. */
bool can_have_slot(const Module *module, const Symbol *function);

/* Appends a slot to the module's table. It takes over the name of an exported definition. */
Symbol *add_jump_slot(Module *module, Symbol *function);

/* Makes each address of a function that has a slot the address of that slot. */
void redirect_to_slots(Module *module);
