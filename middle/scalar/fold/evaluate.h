/* Computing with constants, as the target would. */
#pragma once

#include "middle/ir/edit.h"
#include "support/real.h"

/* The constant that a pure scalar operation gives for constant operands. NO_VALUE if it would
 * trap, or if its result is for the hardware to choose. */
Value evaluate(Function *fn, Opcode opcode, Type type, const Value *operands);

/* What a load of `type` finds at `offset` in read-only data: a constant, or NO_VALUE. If the data
 * holds an address there, sets `*relocation` as well. */
Value read_constant_data(Function *fn, const Symbol *symbol, uint64_t offset, Type type,
                         const Relocation **relocation);

/* Whether the bytes of `symbol` are known, and never change. */
bool has_constant_data(const Symbol *symbol);

/* Between constants of a float type and the numbers of support/real.h. */
Real real_value(const Function *fn, Value constant);
Value real_constant(Function *fn, Type type, Real value);
RealFormat real_format(Type type);
