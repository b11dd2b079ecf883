/* The flow from block to block. */
#include "frontend/lower/block.h"

void start_block(Lowering *lowering, Block *block)
{
    jump_to(lowering, block);
    lowering->builder.block = block;
    vector_push(lowering->arena, &lowering->started_blocks, block);
}

void jump_to(Lowering *lowering, Block *target)
{
    if (lowering->builder.block)
        build_jump(&lowering->builder, target);
    lowering->builder.block = NULL;
}

void branch_to(Lowering *lowering, Value condition, Block *if_true, Block *if_false)
{
    build_branch(&lowering->builder, condition, if_true, if_false);
    lowering->builder.block = NULL;
}

void ensure_block(Lowering *lowering)
{
    if (!lowering->builder.block)
        start_block(lowering, create_block(lowering->fn));
}

void stop_control(Lowering *lowering, Opcode terminator)
{
    build_instruction(&lowering->builder, terminator, TYPE_VOID, 0, NULL);
    lowering->builder.block = NULL;
    ensure_block(lowering);
}

static void feed_phi(Lowering *lowering, Block *join, Value *phi, Value value)
{
    if (!value)
        return;
    if (!*phi) {
        *phi = create_phi(lowering->fn, join, type_of(lowering->fn, value));
        instruction_of(lowering->fn, *phi)->origin = lowering->builder.origin;
    }
    set_operand(lowering->fn, *phi, join->predecessors.count - 1, value);
}

void jump_with_value(Lowering *lowering, Block *join, RValue *result, RValue value)
{
    jump_to(lowering, join);
    result->alignment = result->value ? MIN(result->alignment, value.alignment) : value.alignment;
    feed_phi(lowering, join, &result->value, value.value);
    feed_phi(lowering, join, &result->imaginary, value.imaginary);
}

Block *block_in(Lowering *lowering, Block **place)
{
    if (!*place)
        *place = create_block(lowering->fn);
    return *place;
}

void start_if_needed(Lowering *lowering, Block *block)
{
    if (block)
        start_block(lowering, block);
}
