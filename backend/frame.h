/* The stack frame after register allocation. The stack pointer is always a multiple of 16. */
#pragma once

#include "backend/machine.h"

enum { STACK_ALIGNMENT = 16 };

/* Under `probe_stack`, no two neighbouring accesses to the stack lie further apart than this: the
 * least size of the guard below it. */
enum { PROBE_INTERVAL = 4096 };

/* Finds the callee-saved registers in use and gives each frame object its offset. False, after an
 * error, if the frame is too large. */
bool lay_out_frame(MachineFunction *function);

/* Sets `has_frame` in each block, so that paths that need no frame skip the prologue. The prologue
 * stands at the start of the function's `prologue_block`. */
void place_prologue(MachineFunction *function);

/* How far above the stack pointer, as the prologue leaves it, an ANCHOR_FRAME or ANCHOR_OUTGOING
 * address lies. `frame_size` is how far that is below the incoming arguments. */
static inline int64_t offset_in_frame(const MachineFunction *function,
                                      const MachineAddress *address, int64_t frame_size)
{
    if (address->anchor == ANCHOR_OUTGOING)
        return address->offset;
    const FrameObject *object = &function->frame_objects.items[address->number];
    return object->offset + address->offset + (object->is_incoming ? frame_size : 0);
}

static inline MachineAddress spill_address(const MachineOperand *operand)
{
    return (MachineAddress){.anchor = ANCHOR_FRAME, .number = operand->slot};
}

/* Before allocation: by block index, whether the prologue will have run there, provided that the
 * other blocks get neither slots nor callee-saved registers. Null if that would gain little. */
const bool *predict_framed_blocks(MachineFunction *function);
