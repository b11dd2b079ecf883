/* Builds the frame of an unrolled loop.
 *
 *     rounds = hazard ? 0 : iterations / factor
 *     if (rounds) { loop; if (rounds * factor == iterations) goto exit; }
 *     copy of the loop, from where the loop stopped */
#include "middle/loop/remainder.h"

#include "middle/loop/expander.h"
#include "middle/loop/form.h"

Value split_off_remainder(Evolutions *evolutions, const Loop *loop, const ExitCount *count,
                          const Hazards *hazards, unsigned factor)
{
    Function *fn = evolutions->fn;
    Builder builder = preheader_builder(fn, loop);
    Value total = expand_iterations(&builder, count);
    Value rounds = build_with_constant(&builder, OP_LSHR, total, floor_log2(factor));
    rounds = build_select(&builder, test_hazards(&builder, hazards, factor),
                          integer_constant(fn, TYPE_I64, 0), rounds);
    Value back_edges = build_with_constant(&builder, OP_ADD, rounds, -1);
    Cloner cloner = version_loop(fn, loop, build_with_constant(&builder, OP_EQ, rounds, 0));
    Block *copy = mapped_block(&cloner, loop->header);
    copy->loop_hints |= LOOP_LEFT_ALONE;

    Block *middle = split_edge(fn, count->exit.from, count->exit.index);
    builder = builder_before(fn, middle->last);
    Value rest = build_with_constant(&builder, OP_AND, total, factor - 1);
    branch_aside(fn, middle, build_with_constant(&builder, OP_NE, rest, 0), copy);
    set_entry_operands(fn, copy, loop->header, loop->latch, NULL);
    return back_edges;
}

void continue_from_last_copy(Function *fn, const Loop *loop, Cloner *last)
{
    uint32_t back_edge = predecessor_index(loop->header, loop->latch);
    for_each_phi (phi, fn, loop->header)
        set_operand(fn, phi, back_edge, mapped_value(last, operand(fn, phi, back_edge)));
    for_each (edge, &latch_exit(loop)->successors)
        for_each_phi (phi, fn, edge->block)
            set_operand(fn, phi, edge->index, mapped_value(last, operand(fn, phi, edge->index)));
}
