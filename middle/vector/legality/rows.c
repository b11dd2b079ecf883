/* Checks for overlap with a matrix that is a table of pointers to its rows.
 *
 *     for (j) for (k) c[j] += a[k] * b[k][j];
 *
 * Where b[k][j] lies is not known in advance. But the table can be read before the nest, one test
 * for each row, which is little beside the work on that row. */
#include "middle/vector/plan.h"

enum { MAX_TABLES = 3 };

/* Whether each iteration of the nest enters `inner`, unless it finds that `skips` holds. */
static bool is_always_entered(const Plan *plan, const Loop *inner, Condition *skips)
{
    const Function *fn = plan->fn;
    if (runs_every_iteration(plan->loops, plan->loop, inner->header))
        return true;
    Edge edge = inner->preheader->predecessors.items[0];
    *skips = edge_condition(fn, edge.block, !edge.index);
    return inner->preheader->predecessors.count == 1 && skips->opcode &&
           runs_every_iteration(plan->loops, plan->loop, edge.block) &&
           !plan_of(plan, skips->left) && !plan_of(plan, skips->right);
}

/* Whether each iteration of the nest reads the same entries of the table, and all of them. */
static bool describe_table(Plan *plan, const LoopAccess *load, RowHazards *table)
{
    Evolutions *evolutions = &plan->nest.evolutions;
    const Loop *inner = load->loop;
    if (inner->parent != plan->loop || !is_always_entered(plan, inner, &table->skips))
        return false;
    const ExitCount *count = sole_exit_count(evolutions, inner);
    table->count = count_polynomial(count);
    return is_invariant_polynomial(evolutions, table->count, plan->loop) &&
           count->exit.from == inner->latch &&
           runs_every_iteration(plan->loops, inner, block_of(plan->fn, load->instruction)) &&
           as_recurrence(evolutions, load->address, inner, &table->place) &&
           is_invariant_polynomial(evolutions, table->place.start, plan->loop);
}

/* Null if `row` comes from no such table. */
static RowHazards *table_of(Plan *plan, Value row)
{
    for_each (known, &plan->row_hazards)
        if (known->row == row)
            return known;
    for_each (load, &plan->nest.accesses) {
        RowHazards table = {.row = row};
        if (load->instruction != row || plan->row_hazards.count == MAX_TABLES ||
            !describe_table(plan, load, &table))
            continue;
        vector_push(plan->arena, &plan->row_hazards, table);
        return &vector_last(&plan->row_hazards);
    }
    return NULL;
}

bool require_disjoint_rows(Plan *plan, const LoopAccess *affine, const LoopAccess *indirect)
{
    Evolutions *evolutions = &plan->nest.evolutions;
    LoopAccess in_row = *indirect;
    in_row.address = accessed_address(evolutions, in_row.instruction);
    if (!affine->address ||
        !is_affine(evolutions, without_base(plan->arena, in_row.address), in_row.loop))
        return false;
    RowHazards *table = table_of(plan, in_row.address->base);
    return table && require_disjoint(&plan->nest, &table->hazards, affine, &in_row);
}
