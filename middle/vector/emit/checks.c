/* Builds the checks before a vector loop. Each table of rows takes a short loop of its own. */
#include "middle/loop/expander.h"
#include "middle/loop/form.h"
#include "middle/vector/emit/emit.h"

typedef struct Renaming {
    Value from, to;
} Renaming;

static Atom rename_row(void *context, Atom atom)
{
    const Renaming *renaming = context;
    return atom_number(atom) == renaming->from ? make_atom(atom_kind(atom), renaming->to) : atom;
}

static Value test_row(Builder *builder, const RowHazards *table, Value number)
{
    Function *fn = builder->fn;
    Arena *arena = scratch_of(fn);
    Value place =
        expand_recurrence(builder, table->place, value_polynomial(fn, number), TYPE_POINTER);
    Renaming renaming = {
        table->row, build_load(builder, TYPE_POINTER, place, payload_of(fn, table->row)->access)};
    Hazards hazards = {0};
    for_each (hazard, &table->hazards)
        vector_push(arena, &hazards,
                    (Hazard){rename_atoms(arena, hazard->first, rename_row, &renaming),
                             rename_atoms(arena, hazard->second, rename_row, &renaming), 0});
    return test_hazards(builder, &hazards, 1);
}

/* The table is read only if no hazard holds so far, as its place may rest on that. */
static Value test_table(Builder *builder, const RowHazards *table, Value so_far)
{
    Function *fn = builder->fn;
    Condition skips = table->skips;
    if (skips.opcode)
        so_far = build_binary(builder, OP_OR,
                              build_binary(builder, skips.opcode, skips.left, skips.right), so_far);
    Value last = expand_polynomial(builder, table->count, TYPE_I64);
    Block *scan = create_block(fn), *after = create_block(fn);
    scan->loop_hints = LOOP_LEFT_ALONE;
    build_branch(builder, so_far, after, scan);
    builder->block = scan;
    Value number = start_phi(fn, scan, integer_constant(fn, TYPE_I64, 0));
    Value before = start_phi(fn, scan, integer_constant(fn, TYPE_I1, false));
    Value any = build_binary(builder, OP_OR, test_row(builder, table, number), before);
    Value next = build_with_constant(builder, OP_ADD, number, 1);
    build_branch(builder, build_binary(builder, OP_NE, number, last), scan, after);
    set_operand(fn, number, 1, next);
    set_operand(fn, before, 1, any);
    builder->block = after;
    return merge_two(fn, after, so_far, any);
}

Value emit_checks(const Plan *plan, Builder *builder, unsigned lanes)
{
    Value is_unsafe = test_hazards(builder, &plan->hazards, lanes);
    for_each (table, &plan->row_hazards)
        is_unsafe = test_table(builder, table, is_unsafe);
    return is_unsafe;
}
