/* Marks the functions of <math.h> that need not set errno as `const`, so that their calls are
 * shared and leave loops. Keeps the CFG. */
#include "middle/analysis/library_effects.h"
#include "middle/pass.h"

bool run_const_math(Function *fn)
{
    unsigned needed = fn->module->options->math_errno ? LIBRARY_SETS_ERRNO : 0;
    bool changed = false;
    for_each_value (value, fn) {
        if (opcode_of(fn, value) != OP_CALL || !is_float(type_of(fn, value)))
            continue;
        unsigned effects = library_effects(fn, value);
        if (effects & LIBRARY_MATH && !(effects & needed)) {
            direct_callee(fn, value)->flags |= SYMBOL_CONST;
            changed = true;
        }
    }
    return changed;
}
