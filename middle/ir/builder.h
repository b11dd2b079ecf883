/* Adding instructions at a position. The builder does not fold: it emits what it is told. */
#pragma once

#include "middle/ir/edit.h"

typedef struct Builder {
    Function *fn;
    Block *block;
    Value before;  /* NO_VALUE: at the end of `block` */
    Origin origin; /* given to each new instruction */
} Builder;

/* Builds before `position`, with its origin. */
static inline Builder builder_before(Function *fn, Value position)
{
    const Instruction *instruction = instruction_of(fn, position);
    return (Builder){fn, instruction->block, position, instruction->origin};
}

/* Builds after `position` and the phis or results that follow it, with its origin. For a floating
 * value, builds at the start of the function. */
Builder builder_after(Function *fn, Value position);

/* Builds at the end of an open block. */
static inline Builder builder_at_end(Function *fn, Block *block, Origin origin)
{
    return (Builder){fn, block, NO_VALUE, origin};
}

/* Puts an existing instruction where the builder would put a new one. */
void place_with(const Builder *builder, Value value);

/* Any instruction. The caller fills in the payload. */
Value build_instruction(Builder *builder, Opcode opcode, Type type, uint32_t count,
                        const Value *operands);

/* Adds flags to an instruction and returns it. */
static inline Value with_flags(Function *fn, Value value, unsigned flags)
{
    instruction_of(fn, value)->flags |= flags;
    return value;
}

/* The result has the operand's type. */
Value build_unary(Builder *builder, Opcode opcode, Value input);

/* Arithmetic or a comparison. */
Value build_binary(Builder *builder, Opcode opcode, Value left, Value right);

/* The same, with a constant of the left operand's type (in each lane) on the right. */
Value build_with_constant(Builder *builder, Opcode opcode, Value left, int64_t right);

/* A conversion, or `input` itself if it has that type already. */
Value build_convert(Builder *builder, Opcode opcode, Type type, Value input);

/* Extends or truncates an integer, as its width and that of `type` require. */
Value build_resize(Builder *builder, Type type, Value input, bool is_signed);

Value build_select(Builder *builder, Value condition, Value if_true, Value if_false);

/* base + index * scale + offset; `index` may be NO_VALUE. */
Value build_gep(Builder *builder, Value base, Value index, int64_t scale, int64_t offset);

/* base + offset, in bounds; `base` itself for zero. */
Value build_offset(Builder *builder, Value base, int64_t offset);

/* An access with the given alignment that may alias anything. */
static inline Access plain_access(uint64_t alignment)
{
    return (Access){.alignment = alignment};
}

/* The access to a part of what `whole` accesses. */
static inline Access access_at_offset(Access whole, uint64_t offset)
{
    whole.alignment = alignment_at_offset(whole.alignment, offset);
    return whole;
}

Value build_load(Builder *builder, Type type, Value address, Access access);
Value build_store(Builder *builder, Value address, Value value, Access access);
Value build_copy(Builder *builder, Value to, Value from, Value size, uint64_t alignment);
Value build_fill(Builder *builder, Value to, Value byte, Value size, uint64_t alignment);

/* The call's own value is its result if it has exactly one. Several are read by `result`. */
Value build_call(Builder *builder, const Signature *signature, Value callee,
                 const Value *arguments);

/* Calls an external function by name, with a signature made from the arguments' types. */
Value build_named_call(Builder *builder, const char *name, Type result, uint32_t count,
                       const Value *arguments);

/* An instruction of one operand with an index as its payload: `result`, `extract`. */
Value build_indexed(Builder *builder, Opcode opcode, Type type, Value input, uint32_t index);

/* `vector` with `scalar` in lane `index`. */
Value build_insert(Builder *builder, Value vector, Value scalar, uint32_t index);

/* The `count` lanes that `lanes` names, where those of `second` follow those of `first`. */
Value build_shuffle(Builder *builder, Value first, Value second, unsigned count,
                    const uint8_t *lanes);

/* Terminators. They add the edges, so each phi of a target gains an operand to set. */

Value build_jump(Builder *builder, Block *target);
Value build_branch(Builder *builder, Value condition, Block *if_true, Block *if_false);

/* Copies `cases`. */
Value build_switch(Builder *builder, Value input, Block *otherwise, uint32_t count,
                   const SwitchCase *cases, Block *const *targets);

/* `result` may be NO_VALUE. */
Value build_return(Builder *builder, Value result);
Value build_unreachable(Builder *builder);
