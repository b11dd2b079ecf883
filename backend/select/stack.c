/* Rewrites what moves the stack pointer, or needs more alignment than that has, into arithmetic.
 *
 *     p = alloca n    =>    bottom = (stack_save - n) & -16; stack_restore bottom
 *                           p = bottom + the size of the outgoing arguments */
#include "backend/frame.h"
#include "backend/select/internal.h"
#include "middle/ir/builder.h"
#include "middle/ir/debug_values.h"

/* The stack is never realigned: a slot that needs more gets spare room and a rounded address. */
static void align_slot(Function *fn, Value slot)
{
    Payload *payload = payload_of(fn, slot);
    int64_t alignment = payload->slot.alignment;
    payload->slot.size += alignment - STACK_ALIGNMENT;
    payload->slot.alignment = STACK_ALIGNMENT;

    Builder builder = builder_after(fn, slot);
    Value end = build_offset(&builder, slot, alignment - STACK_ALIGNMENT);
    Value bits = build_convert(&builder, OP_BITCAST, TYPE_I64, end);
    Value rounded = build_with_constant(&builder, OP_AND, bits, -alignment);
    Value address = build_convert(&builder, OP_BITCAST, TYPE_POINTER, rounded);
    for_each_use (use, fn, slot) {
        Opcode opcode = opcode_of(fn, user_of(fn, use));
        if (user_of(fn, use) != end && opcode != OP_LIFETIME_START && opcode != OP_LIFETIME_END)
            set_use(fn, use, address);
    }
    note_replacement(fn, slot, address);
}

static Value set_stack_pointer(Builder *builder, Value bits)
{
    Value address = build_convert(builder, OP_BITCAST, TYPE_POINTER, bits);
    build_instruction(builder, OP_STACK_RESTORE, TYPE_VOID, 1, &address);
    return address;
}

/* Only reads, since the memory may be in use. */
static void probe(Builder *builder, Value address)
{
    with_flags(builder->fn, build_load(builder, TYPE_I64, address, plain_access(POINTER_SIZE)),
               FLAG_VOLATILE);
}

/* Walks the stack pointer down from `top` until `bottom` is at most one page away, and leaves the
 * builder after that loop. */
static void probe_pages(Builder *builder, Value top, Value bottom)
{
    Function *fn = builder->fn;
    Builder head = builder_at_end(fn, builder->block, builder->origin);
    Builder loop = builder_at_end(fn, create_block(fn), builder->origin);
    builder->block = split_block_before(fn, builder->before);
    build_jump(&head, loop.block);

    Value page = create_phi(fn, loop.block, TYPE_I64);
    probe(&loop, set_stack_pointer(&loop, page));
    Value rest = build_binary(&loop, OP_SUB, page, bottom);
    Value next = build_with_constant(&loop, OP_SUB, page, PROBE_INTERVAL);
    build_branch(&loop, build_with_constant(&loop, OP_UGT, rest, PROBE_INTERVAL), loop.block,
                 builder->block);
    set_operand(fn, page, 0, top);
    set_operand(fn, page, 1, next);
}

/* Lowers the stack pointer by at least `size` to a multiple of `alignment`, and returns it. */
static Value grow_stack(Builder *builder, Value size, int64_t alignment)
{
    bool is_probed = builder->fn->module->options->probe_stack;
    Value top = build_convert(builder, OP_BITCAST, TYPE_I64,
                              build_instruction(builder, OP_STACK_SAVE, TYPE_POINTER, 0, NULL));
    Value bottom =
        build_with_constant(builder, OP_AND, build_binary(builder, OP_SUB, top, size), -alignment);
    if (is_probed)
        probe_pages(builder, top, bottom);
    Value address = set_stack_pointer(builder, bottom);
    if (is_probed)
        probe(builder, address);
    return address;
}

/* The outgoing arguments move down with the stack pointer, and leave their old place to the new
 * memory. */
static void expand_alloca(Function *fn, Value alloca, int64_t outgoing_size)
{
    int64_t alignment = MAX(payload_of(fn, alloca)->slot.alignment, STACK_ALIGNMENT);
    int64_t distance = align_up(outgoing_size, alignment);
    Builder builder = builder_before(fn, alloca);
    Value size = operand(fn, alloca, 0);
    if (distance > outgoing_size)
        size = build_with_constant(&builder, OP_ADD, size, distance - outgoing_size);
    Value bottom = grow_stack(&builder, size, alignment);
    replace_instruction(fn, alloca, build_offset(&builder, bottom, distance));
}

/* Aligns the stack pointer for the length of the call. */
static void align_call(Function *fn, Value call)
{
    Builder builder = builder_before(fn, call);
    Value saved = build_instruction(&builder, OP_STACK_SAVE, TYPE_POINTER, 0, NULL);
    grow_stack(&builder, integer_constant(fn, TYPE_I64, 0),
               payload_of(fn, call)->signature->stack_alignment);
    builder = builder_after(fn, call);
    build_instruction(&builder, OP_STACK_RESTORE, TYPE_VOID, 1, &saved);
}

/* Notes what the instruction asks of the frame, and returns whether it lowers the stack pointer. */
static bool note_needs(const Machine *machine, Frame *frame, const Instruction *instruction)
{
    bool grows = instruction->opcode == OP_ALLOCA;
    if (instruction->opcode == OP_CALL) {
        const Signature *signature = instruction->payload.signature;
        frame->outgoing_size =
            MAX(frame->outgoing_size, align_up(signature->stack_size, STACK_ALIGNMENT));
        grows = signature->stack_alignment > STACK_ALIGNMENT;
    }
    frame->is_dynamic |= grows || instruction->opcode == OP_STACK_RESTORE;
    frame->has_frame_pointer |= frame->is_dynamic || instruction->opcode == OP_FRAME_ADDRESS;
    if (instruction->opcode == OP_RETURN_ADDRESS)
        frame->has_frame_pointer |= machine->return_address_needs_frame_pointer;
    return grows;
}

Frame lower_stack_operations(Function *fn)
{
    Frame frame = {.has_frame_pointer = fn->module->options->keep_frame_pointer};
    ValueList growing = {0};
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            if (!opcode_has(opcode_of(fn, value), OPCODE_PURE) &&
                note_needs(fn->module->target->machine, &frame, instruction_of(fn, value)))
                vector_push(scratch_of(fn), &growing, value);

    /* Backwards, so that splitting a block moves each instruction only once. */
    for_each_reversed (value, &growing) {
        if (opcode_of(fn, *value) == OP_CALL)
            align_call(fn, *value);
        else
            expand_alloca(fn, *value, frame.outgoing_size);
    }
    for_each (slot, &fn->slots)
        if (is_used(fn, *slot) && payload_of(fn, *slot)->slot.alignment > STACK_ALIGNMENT)
            align_slot(fn, *slot);
    return frame;
}
