/* Where a function's code names symbols. */
#pragma once

#include "middle/ir/function.h"

/* The symbol whose address `value` is, if the value is used; else null. */
static inline Symbol *referenced_symbol(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    bool is_address = instruction->opcode == OP_SYMBOL || instruction->opcode == OP_THREAD_ADDRESS;
    return is_address && instruction->first_use ? instruction->payload.symbol : NULL;
}

/* Whether anything outside the module's code and data may refer to the symbol. */
static inline bool is_exposed(const Symbol *symbol)
{
    return !is_internal(symbol) ||
           symbol->flags & (SYMBOL_USED | SYMBOL_CONSTRUCTOR | SYMBOL_DESTRUCTOR);
}

/* By symbol index, in scratch memory: whether anything but the module's code may lead to the
 * symbol, such as another module, an alias or an address in data. */
bool *find_named_outside_code(Module *module);
