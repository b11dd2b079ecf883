/* Dead code: delete what no effect depends on, cycles of phis included. Keeps the CFG. */
#include "middle/pass.h"

/* Operands mostly have lower numbers than their users, so one sweep downwards marks nearly all, in
 * the order of memory. Only what the sweep has already passed has to wait in a list. */
static const bool *find_live_values(Function *fn)
{
    bool *is_live = arena_array(scratch_of(fn), bool, fn->value_count);
    ValueList passed = {0};
    for (Value swept = fn->value_count - 1; swept != NO_VALUE; swept--) {
        if (!is_live[swept] && block_of(fn, swept) && is_removable(fn, swept))
            continue;
        is_live[swept] = true;
        for (Value value = swept; value; value = passed.count ? vector_pop(&passed) : NO_VALUE) {
            for_each_operand (input, fn, value) {
                if (input > swept && !is_live[input])
                    vector_push(scratch_of(fn), &passed, input);
                is_live[input] = true;
            }
        }
    }
    return is_live;
}

bool run_dce(Function *fn)
{
    const bool *is_live = find_live_values(fn);
    bool changed = false;
    for_each_value (value, fn) {
        if (!is_live[value]) {
            delete_instruction(fn, value);
            changed = true;
        }
    }
    return changed;
}
