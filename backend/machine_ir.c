/* Making the parts of a machine function. */
#include "backend/machine_ir.h"

Register create_register(MachineFunction *function, RegisterClass register_class, unsigned size)
{
    vector_push(function->arena, &function->registers, (VirtualRegister){register_class, size});
    return function->registers.count - 1;
}

FrameIndex create_frame_object(MachineFunction *function, uint64_t size, uint32_t alignment)
{
    vector_push(function->arena, &function->frame_objects,
                (FrameObject){.size = size, .alignment = alignment});
    return function->frame_objects.count - 1;
}

MachineInstruction allocated_copy(MachineFunction *function, MachineOperand to, MachineOperand from,
                                  unsigned size)
{
    MachineOperand *operands = arena_reserve(function->arena, 2 * sizeof *operands);
    operands[0] = to;
    operands[0].role = ROLE_DEF;
    operands[1] = from;
    operands[1].role = ROLE_USE;
    return (MachineInstruction){
        .opcode = MACHINE_COPY,
        .operand_count = 2,
        .operands = operands,
        .immediates = {size},
    };
}

MachineInstruction duplicate_instruction(MachineFunction *function,
                                         const MachineInstruction *instruction)
{
    MachineInstruction duplicate = *instruction;
    if (instruction->operand_count)
        duplicate.operands = arena_copy(function->arena, instruction->operands,
                                        instruction->operand_count * sizeof(MachineOperand));
    return duplicate;
}
