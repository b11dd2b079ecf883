/* Dead code: delete what no effect depends on, cycles of phis included. Keeps the CFG. */
#include "middle/pass.h"

bool run_dce(Function *fn)
{
    bool *is_live = arena_array(scratch_of(fn), bool, fn->value_count);
    Value *pending = arena_reserve(scratch_of(fn), fn->value_count * sizeof *pending);
    uint32_t count = 0;
    for_each_value (value, fn) {
        is_live[value] = !block_of(fn, value) || !is_removable(fn, value);
        if (is_live[value] && operand_count(fn, value))
            pending[count++] = value;
    }
    while (count) {
        Value value = pending[--count];
        for_each_operand (input, fn, value) {
            if (input && !is_live[input]) {
                is_live[input] = true;
                pending[count++] = input;
            }
        }
    }
    bool changed = false;
    for_each_value (value, fn) {
        if (!is_live[value]) {
            delete_instruction(fn, value);
            changed = true;
        }
    }
    return changed;
}
