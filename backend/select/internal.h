/* What the files of the shared selector offer each other. */
#pragma once

#include "backend/select/select.h"
#include "middle/analysis/frequency.h"
#include "middle/analysis/loops.h"

/* Whether `value` may be left as whatever a register holds. An i1 must be 0 or 1, and moving an
 * empty x87 register raises an exception. */
static inline bool needs_no_value(const Function *fn, Value value)
{
    Type type = type_of(fn, value);
    return opcode_of(fn, value) == OP_UNDEFINED && type != TYPE_I1 && type != TYPE_F80;
}

/* Rewrites allocas, and what needs more alignment than the stack has. Returns what the function's
 * calls and stack operations ask of its frame. */
Frame lower_stack_operations(Function *fn);

/* Gives a block of its own to each edge into a join, unless it comes from a jump. */
void split_edges(Function *fn);

/* Moves the increments that feed phis to where they need no copy. Edges must be split. */
void place_steps(Function *fn);

/* Lets slots that are never alive together share a frame object. */
void share_slots(Selector *selector);

/* Like register_of, but computes a constant here even in a loop: for a use that would copy it. */
Register local_register_of(Selector *selector, Value value);

/* Finds the loops that constants may leave. `has_call` is by block index. */
void plan_hoisting(Selector *selector, const bool *has_call);

/* Emits the constants that loops have handed to the current block. */
void emit_hoisted(Selector *selector);

/* Once all blocks are selected: drops the constants and bases that were computed shortly before. */
void reuse_results(Selector *selector);

/* Makes `name` another name of `source`. */
void alias_register(Selector *selector, Register name, Register source);

/* The register that `name` stands for: itself, unless it is an alias. */
Register source_of(Selector *selector, Register name);

/* Replaces each alias by what it stands for, and numbers the remaining registers densely. */
void resolve_aliases(Selector *selector);

/* Where a slot, or a parameter that arrives on the stack, lies. */
FrameIndex frame_object_of(Selector *selector, Value value);

/* Whether `value` is the address of such an object, rather than its contents. */
bool points_into_frame(const Function *fn, Value value);

/* Null unless `value` is a parameter that arrives on the stack. */
const Parameter *stack_parameter(const Function *fn, Value value);

void select_entry(Selector *selector);

/* The call that may end `block` as a jump, or NO_VALUE. */
Value find_tail_call(const Selector *selector, const Block *block);

void select_assembly(Selector *selector);

/* Adds an operand to an instruction that has room for it, and returns its position. */
static inline unsigned add_operand(MachineInstruction *instruction, Register name, Role role)
{
    instruction->operands[instruction->operand_count] =
        (MachineOperand){.virtual_register = name, .role = role};
    return instruction->operand_count++;
}

static inline void fix_operand(MachineOperand *operand, PhysicalRegister physical)
{
    operand->flags |= OPERAND_FIXED;
    operand->physical = physical;
}

static inline void add_fixed(MachineInstruction *instruction, Register name, Role role,
                             PhysicalRegister physical)
{
    fix_operand(&instruction->operands[add_operand(instruction, name, role)], physical);
}
