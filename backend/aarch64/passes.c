/* The order of the passes that are AArch64's own. */
#include "backend/aarch64/passes.h"

#include "backend/aarch64/assembly.h"

void aarch64_prepare(MachineFunction *function)
{
    free_scratch_operands(function);
    if (is_optimizing(function))
        remove_extensions(function);
}

void aarch64_finish(MachineFunction *function)
{
    expand_spills(function);
    if (is_optimizing(function))
        combine_instructions(function);
    fill_scratch_operands(function);
    relax_branches(function);
}
