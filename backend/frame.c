/* Laying out the stack frame. */
#include "backend/frame.h"

#include "support/context.h"

/* Objects up to this size lie nearest the stack pointer, where offsets are short. */
enum { LARGEST_NEAR_OBJECT = 32 };

/* What AArch64 code from gcc assumes that its caller may have left untouched. */
enum { LARGEST_UNPROBED_FRAME = 1024 };

/* Leaves room in 32 bits for the offsets that addresses add. */
enum { LARGEST_FRAME = 1 << 30 };

static RegisterSet written_registers(const MachineFunction *function)
{
    RegisterSet written = 0;
    for_each (block, &function->blocks)
        for_each (instruction, &(*block)->code)
            written |= defined_by(instruction);
    return written;
}

static void place_object(Frame *frame, FrameObject *object)
{
    object->offset = align_up(frame->local_size, object->alignment);
    frame->local_size = object->offset + MIN(object->size, (uint64_t)LARGEST_FRAME + 1);
    frame->local_alignment = MAX(frame->local_alignment, object->alignment);
}

/* Places the objects of some sizes, by falling alignment so that little is lost between them. */
static void place_objects(MachineFunction *function, uint64_t least_size, uint64_t greatest_size)
{
    for (uint32_t alignment = STACK_ALIGNMENT; alignment; alignment /= 2) {
        for (FrameIndex index = function->frame_objects.count - 1; index > 0; index--) {
            FrameObject *object = &function->frame_objects.items[index];
            if (object->is_incoming || index == function->frame.guard)
                continue;
            if (MIN(object->alignment, STACK_ALIGNMENT) == alignment &&
                object->size >= least_size && object->size <= greatest_size) {
                object->alignment = alignment;
                place_object(&function->frame, object);
            }
        }
    }
}

bool lay_out_frame(MachineFunction *function)
{
    Frame *frame = &function->frame;
    frame->saved = written_registers(function) & function->target->machine->callee_saved;
    frame->local_size = frame->outgoing_size;
    frame->local_alignment = POINTER_SIZE;
    place_objects(function, 0, LARGEST_NEAR_OBJECT);
    place_objects(function, LARGEST_NEAR_OBJECT + 1, UINT64_MAX);
    if (frame->guard)
        place_object(frame, &function->frame_objects.items[frame->guard]);
    frame->local_size = align_up(frame->local_size, POINTER_SIZE);
    frame->is_probed = function->options->probe_stack && frame->local_size > LARGEST_UNPROBED_FRAME;
    if (frame->local_size <= LARGEST_FRAME)
        return true;
    const Symbol *symbol = function->source->symbol;
    error_at(function->source->module->context, symbol->location,
             "the local variables of '%s' need more than %d bytes", symbol->name->text,
             LARGEST_FRAME);
    return false;
}
