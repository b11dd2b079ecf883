/* What the parts of AArch64 instruction selection share. */
#pragma once

#include "backend/aarch64/instructions.h"
#include "backend/select/select.h"

/* The hooks of backend/machine.h. */
Register aarch64_select(Selector *selector, Value root);
Register aarch64_materialize(Selector *selector, Value value);
bool aarch64_is_dear(const Function *fn, Value constant);
Address aarch64_select_address(Selector *selector, Value pointer, Type type);
Register aarch64_load_address(Selector *selector, Address address);
Register aarch64_load(Selector *selector, Type type, Address address);
void aarch64_store(Selector *selector, Type type, Address address, Argument source);

/* Operands that are shifted or extended on their way in. */

typedef struct ModifiedOperand {
    Value value;
    Modifier modifier;
    unsigned amount;
} ModifiedOperand;

/* `value` as the last operand of `opcode`, with as much of its computation as that can absorb. */
ModifiedOperand fold_operand(Selector *selector, unsigned opcode, Value value);

/* `value` as an extension of 32 bits, if it is one and need not be computed for that. */
ModifiedOperand fold_word_extension(Selector *selector, Value value);

/* What to `and` with `mask` in the place of `value`: its operand, if it only adds bits that a
 * constant mask clears. */
Value masked_operand(const Selector *selector, Value value, Value mask);

/* `left` is NO_REGISTER for an instruction with one operand. */
Register emit_modified(Selector *selector, unsigned opcode, Type type, Register left,
                       ModifiedOperand right);

/* Like emit_instruction, but folds shifts and extensions. */
Register emit_folding_instruction(Selector *selector, unsigned opcode, Type type, unsigned count,
                                  const Argument *uses);

#define emit_folding(selector, opcode, type, ...) \
    emit_folding_instruction(selector, opcode, type, COUNTED(__VA_ARGS__))

/* Conditions. */

/* Sets the flags, and returns the condition under which the i1 `value` holds. */
Condition set_flags_for(Selector *selector, Value value);

/* The same for computing `value` itself, a comparison or a chain of them. */
Condition compute_flags(Selector *selector, Value value);

/* Whether `value` is an `and` or `or` of comparisons that conditional compares can test. */
bool is_comparison_chain(const Selector *selector, Value value);

Register select_conditional_branch(Selector *selector, Value condition);

/* Memory, constants and vectors. */

Register select_pointer_arithmetic(Selector *selector, Value gep);
Register select_thread_address(Selector *selector, const Symbol *symbol);

/* A load or store that needs no ordering. */
Register select_plain_access(Selector *selector, Value access);

/* A float or vector with these bytes. */
Register materialize_bytes(Selector *selector, Type type, const uint8_t *bytes);

/* An instruction that gives a vector, or takes one apart. */
Register select_vector(Selector *selector, Value value);
Register select_permutation(Selector *selector, Value shuffle);
