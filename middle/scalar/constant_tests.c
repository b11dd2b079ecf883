/* Answers __builtin_constant_p, once inlining has had its chance to bring a constant. */
#include "middle/ir/edit.h"
#include "middle/pass.h"

bool run_constant_tests(Function *fn)
{
    bool changed = false;
    for (Value value = NO_VALUE + 1; value < fn->value_count; value++) {
        if (opcode_of(fn, value) == OP_IS_CONSTANT) {
            bool answer = is_constant(fn, operand(fn, value, 0));
            replace_instruction(fn, value, integer_constant(fn, TYPE_I1, answer));
            changed = true;
        }
    }
    return changed;
}
