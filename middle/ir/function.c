/* A function's lifetime, and the longer questions about its instructions. */
#include "middle/ir/function.h"

#include "middle/ir/edit.h"
#include "middle/ir/storage.h"

#include <stdlib.h>

/* Leaves room for insertions between neighbours, so that most need no renumbering. */
enum { ORDER_GAP = 256 };

Function *create_function(Module *module, Symbol *symbol, const Signature *signature)
{
    Function *fn = arena_new(&module->arena, Function);
    *fn = (Function){.module = module, .symbol = symbol, .signature = signature};
    symbol->body = fn;
    symbol->kind = SYMBOL_FUNCTION;
    symbol->flags |= SYMBOL_DEFINED;

    reserve_no_value(fn);
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        vector_push(&fn->arena, &fn->parameters,
                    create_parameter(fn, signature->parameters[i].type, i));
    create_block(fn);
    return fn;
}

void release_function_memory(Function *fn)
{
    free(fn->uses.items);
    arena_free(&fn->arena);
    arena_free(&fn->analysis_arena);
}

void destroy_function(Function *fn)
{
    if (fn->symbol->body == fn)
        fn->symbol->body = NULL;
    release_function_memory(fn);
    *fn = (Function){.module = fn->module, .symbol = fn->symbol};
}

uint32_t predecessor_index(const Block *block, const Block *from)
{
    /* Either end knows the answer; a big switch or a big join makes one list long. */
    if (from->successors.count < block->predecessors.count) {
        uint32_t first = UINT32_MAX;
        for_each (edge, &from->successors)
            if (edge->block == block)
                first = MIN(first, edge->index);
        require(first != UINT32_MAX);
        return first;
    }
    for (uint32_t i = 0; i < block->predecessors.count; i++)
        if (predecessor(block, i) == from)
            return i;
    internal_error("block %u is no predecessor of block %u", from->index, block->index);
}

bool carry_same_values(const Function *fn, const Block *target, uint32_t first, uint32_t second)
{
    for_each_phi (phi, fn, target)
        if (operand(fn, phi, first) != operand(fn, phi, second))
            return false;
    return true;
}

uint32_t taken_successor(const Function *fn, Value terminator, Value constant)
{
    if (opcode_of(fn, terminator) == OP_BRANCH)
        return is_zero(fn, constant);
    Int128 number = signed_bits(fn, constant);
    const SwitchCase *cases = payload_of(fn, terminator)->cases;
    for (uint32_t index = 1; index < block_of(fn, terminator)->successors.count; index++)
        if (cases[index - 1].low <= number && number <= cases[index - 1].high)
            return index;
    return 0;
}

Value first_after_phis(const Function *fn, const Block *block)
{
    Value value = block->first;
    while (opcode_of(fn, value) == OP_PHI)
        value = instruction_of(fn, value)->next;
    return value;
}

bool comes_before(const Function *fn, Value first, Value second)
{
    Block *block = block_of(fn, first);
    if (!block->is_numbered) {
        uint32_t order = 0;
        for_each_instruction (value, fn, block)
            instruction_of(fn, value)->order = order += ORDER_GAP;
        block->is_numbered = true;
    }
    return instruction_of(fn, first)->order < instruction_of(fn, second)->order;
}

Symbol *direct_callee(const Function *fn, Value call)
{
    const Instruction *callee = instruction_of(fn, operand(fn, call, 0));
    return callee->opcode == OP_SYMBOL ? callee->payload.symbol : NULL;
}

bool is_recursive_call(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_CALL && direct_callee(fn, value) == fn->symbol &&
           signatures_match(payload_of(fn, value)->signature, fn->signature);
}

static bool callee_has(const Function *fn, Value call, uint32_t flags)
{
    const Symbol *callee = direct_callee(fn, call);
    return callee && (callee->flags & flags);
}

static bool passes_aggregate(const Signature *signature)
{
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (signature->parameters[i].aggregate)
            return true;
    return false;
}

bool may_read_memory(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    if (instruction->opcode == OP_CALL && callee_has(fn, value, SYMBOL_CONST))
        return passes_aggregate(instruction->payload.signature);
    return opcode_has(instruction->opcode, OPCODE_READS);
}

bool may_write_memory(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    if (instruction->opcode == OP_CALL && callee_has(fn, value, SYMBOL_CONST | SYMBOL_PURE))
        return instruction->payload.signature->returns_aggregate;
    return opcode_has(instruction->opcode, OPCODE_WRITES);
}

bool is_removable(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    if (instruction->opcode == OP_CALL)
        return !may_write_memory(fn, value) && !callee_has(fn, value, SYMBOL_NO_RETURN);
    unsigned lasting = OPCODE_FLOATING | OPCODE_WRITES | OPCODE_EFFECT | OPCODE_TERMINATES;
    return instruction->opcode != OP_DELETED && !opcode_has(instruction->opcode, lasting) &&
           !(instruction->flags & FLAG_VOLATILE);
}

bool is_speculatable(const Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    if (!opcode_has(opcode, OPCODE_PURE))
        return false;
    if (!opcode_has(opcode, OPCODE_MAY_TRAP))
        return true;

    /* A division traps for zero, and a signed one for the least integer over -1. */
    Value divisor = operand(fn, value, 1);
    if (!is_integer_constant(fn, divisor) || is_zero(fn, divisor))
        return false;
    return opcode == OP_UDIV || opcode == OP_UREM || signed_value(fn, divisor) != -1;
}
