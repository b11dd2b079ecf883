/* The verifier. It holds a function to these invariants:
 *
 * - Edges agree at both ends, the entry has no predecessor, and each terminator has as many
 *   successors as it needs. A block with a label is entered only by an indirect jump.
 * - A block is phis, other instructions, and one terminator. Results follow their call or asm.
 * - Each operand is a live value, and is on that value's use list.
 * - Operands and results have the types that the opcode's typing rule asks for.
 * - In reachable code, a definition dominates its uses. */
#include "middle/ir/verify.h"

#include "middle/analysis/dominators.h"
#include "middle/ir/edit.h"

static Type operand_type(const Function *fn, Value value, uint32_t index)
{
    return type_of(fn, operand(fn, value, index));
}

static bool operands_have_type(const Function *fn, Value value, uint32_t first, Type type)
{
    for (uint32_t i = first; i < operand_count(fn, value); i++)
        if (operand_type(fn, value, i) != type)
            return false;
    return true;
}

static bool operands_match(const Function *fn, Value value, uint32_t first,
                           const Parameter *parameters, uint32_t count)
{
    if (operand_count(fn, value) != first + count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (operand_type(fn, value, first + i) != parameters[i].type)
            return false;
    return true;
}

static bool is_valid_conversion(TypingRule rule, Type from, Type to)
{
    if (rule == TYPING_SAME_SIZE)
        return type_size(from) == type_size(to) && from != TYPE_I1 && to != TYPE_I1;
    if (lane_count(from) != lane_count(to))
        return false;
    from = lane_type(from);
    to = lane_type(to);
    switch (rule) {
    case TYPING_WIDEN: return is_integer(from) && is_integer(to) && from < to;
    case TYPING_NARROW: return is_integer(from) && is_integer(to) && from > to;
    case TYPING_FLOAT_SIZE: return is_float(from) && is_float(to) && from != to;
    case TYPING_TO_FLOAT: return is_integer(from) && is_float(to);
    default: return is_float(from) && is_integer(to);
    }
}

static bool is_valid_access(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    if (operand_type(fn, value, 0) != TYPE_POINTER || instruction->type == TYPE_I1)
        return false;
    if (opcode_info[instruction->opcode].payload == PAYLOAD_ACCESS &&
        !is_power_of_2(instruction->payload.access.alignment))
        return false;
    switch (instruction->opcode) {
    case OP_LOAD:
    case OP_ATOMIC_LOAD: return instruction->type != TYPE_VOID;
    case OP_STORE:
    case OP_ATOMIC_STORE: return operand_type(fn, value, 1) > TYPE_I1;
    case OP_COPY:
        return operand_type(fn, value, 1) == TYPE_POINTER && operand_type(fn, value, 2) == TYPE_I64;
    case OP_FILL:
        return operand_type(fn, value, 1) == TYPE_I8 && operand_type(fn, value, 2) == TYPE_I64;
    case OP_ATOMIC_EXCHANGE:
    case OP_ATOMIC_ADD:
    case OP_COMPARE_EXCHANGE: return operands_have_type(fn, value, 1, instruction->type);
    default: return true;
    }
}

static bool is_valid_call(const Function *fn, Value call)
{
    const Signature *signature = payload_of(fn, call)->signature;
    Type result = signature->result_count == 1 ? signature->results[0].type : TYPE_VOID;
    return operands_match(fn, call, 1, signature->parameters, signature->parameter_count) &&
           operand_type(fn, call, 0) == TYPE_POINTER && type_of(fn, call) == result;
}

static bool is_well_typed(const Function *fn, Value value)
{
    Type type = type_of(fn, value);
    uint32_t count = operand_count(fn, value);
    Type first = count ? operand_type(fn, value, 0) : TYPE_VOID;
    TypingRule rule = opcode_info[opcode_of(fn, value)].typing;
    switch (rule) {
    case TYPING_ANY: return true;
    case TYPING_SAME: return operands_have_type(fn, value, 0, type);
    case TYPING_INTEGER:
        return is_integer(lane_type(type)) && operands_have_type(fn, value, 0, type);
    case TYPING_FLOAT: return is_float(lane_type(type)) && operands_have_type(fn, value, 0, type);
    case TYPING_COMPARE:
    case TYPING_FLOAT_COMPARE:
        return is_float(lane_type(first)) == (rule == TYPING_FLOAT_COMPARE) &&
               operands_have_type(fn, value, 1, first) && type == comparison_type(first);
    case TYPING_SELECT:
        return (first == TYPE_I1 || first == comparison_type(type)) &&
               operands_have_type(fn, value, 1, type);
    case TYPING_LANES:
        return is_vector(type) && operands_have_type(fn, value, 0, lane_type(type)) &&
               count == (opcode_of(fn, value) == OP_SPLAT ? 1 : lane_count(type));
    case TYPING_ADDRESS: return type == TYPE_POINTER && operands_have_type(fn, value, 0, TYPE_I64);
    case TYPING_GEP:
        return type == TYPE_POINTER && first == TYPE_POINTER && count <= 2 &&
               operands_have_type(fn, value, 1, TYPE_I64);
    case TYPING_ACCESS: return is_valid_access(fn, value);
    case TYPING_CALL: return is_valid_call(fn, value);
    case TYPING_BRANCH: return first == TYPE_I1;
    case TYPING_RETURN:
        return operands_match(fn, value, 0, fn->signature->results, fn->signature->result_count);
    default: return is_valid_conversion(rule, first, type);
    }
}

static bool has_right_successor_count(Opcode terminator, uint32_t count)
{
    switch (terminator) {
    case OP_JUMP: return count == 1;
    case OP_BRANCH: return count == 2;
    case OP_SWITCH:
    case OP_JUMP_TABLE: return count >= 1;
    case OP_INDIRECT_JUMP: return true;
    default: return count == 0;
    }
}

static const char *find_edge_fault(const Function *fn, const Block *block)
{
    for (uint32_t i = 0; i < block->successors.count; i++) {
        Edge edge = block->successors.items[i];
        if (edge.block->is_deleted || edge.index >= edge.block->predecessors.count ||
            predecessor(edge.block, edge.index) != block ||
            edge.block->predecessors.items[edge.index].index != i)
            return "a successor does not know its edge";
        if (opcode_of(fn, block->last) == OP_INDIRECT_JUMP &&
            (!edge.block->label || edge.block->predecessors.count > 1))
            return "an indirect jump's successor has no label, or another predecessor";
    }
    for_each (edge, &block->predecessors)
        if (edge->index >= edge->block->successors.count ||
            successor(edge->block, edge->index) != block)
            return "a predecessor does not know its edge";
    if (block == entry_block(fn) && block->predecessors.count)
        return "the entry has a predecessor";
    if (!opcode_has(opcode_of(fn, block->last), OPCODE_TERMINATES))
        return "it has no terminator";
    if (!has_right_successor_count(opcode_of(fn, block->last), block->successors.count))
        return "the terminator has the wrong number of successors";
    return NULL;
}

static const char *find_position_fault(const Function *fn, const Block *block, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    Value previous = instruction->previous;
    if (instruction->block != block || instruction->opcode == OP_DELETED || is_floating(fn, value))
        return "it does not belong in this block";
    if (opcode_has(instruction->opcode, OPCODE_TERMINATES) && instruction->next)
        return "a terminator is not last";
    if (instruction->opcode == OP_PHI && previous && opcode_of(fn, previous) != OP_PHI)
        return "a phi follows another instruction";
    if (instruction->opcode == OP_RESULT) {
        Value source = opcode_of(fn, previous) == OP_RESULT ? operand(fn, previous, 0) : previous;
        if (source != operand(fn, value, 0))
            return "a result does not follow its instruction";
    }
    return NULL;
}

static bool is_on_use_list(const Function *fn, Use use)
{
    const UseRecord *record = &fn->uses.items[use];
    if (!record->previous)
        return instruction_of(fn, record->value)->first_use == use;
    const UseRecord *previous = &fn->uses.items[record->previous];
    return previous->next == use && previous->value == record->value;
}

static const char *find_operand_fault(const Function *fn, const Dominators *tree, Use use)
{
    Value input = used_value(fn, use), user = user_of(fn, use);
    if (opcode_of(fn, input) == OP_DELETED || (!is_floating(fn, input) && !block_of(fn, input)))
        return "an operand is missing, deleted or in no block";
    if (!is_on_use_list(fn, use))
        return "an operand does not know of its use";
    if (opcode_of(fn, input) == OP_PARAMETER) {
        uint32_t index = payload_of(fn, input)->index;
        if (index >= fn->parameters.count || fn->parameters.items[index] != input)
            return "an operand is no longer a parameter";
    }
    const Block *block = block_of_use(fn, use);
    bool is_reachable = dominator_node(tree, block)->exit;
    if (is_reachable &&
        !is_available_at(fn, tree, input, opcode_of(fn, user) == OP_PHI ? block->last : user))
        return "an operand does not dominate its use";
    return NULL;
}

static const char *find_instruction_fault(const Function *fn, const Dominators *tree,
                                          const Block *block, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    int64_t expected = opcode_info[instruction->opcode].operand_count;
    if (instruction->opcode == OP_PHI)
        expected = block->predecessors.count;
    if (expected != VARIADIC && expected != instruction->operand_count)
        return "it has the wrong number of operands";

    const char *fault = find_position_fault(fn, block, value);
    for (uint32_t i = 0; !fault && i < instruction->operand_count; i++)
        fault = find_operand_fault(fn, tree, instruction->operands + i);
    if (!fault && !is_well_typed(fn, value))
        return "its types are wrong";
    return fault;
}

const char *find_ir_fault(Function *fn)
{
    for_each_block (block, fn) {
        const char *fault = find_edge_fault(fn, block);
        if (fault)
            return arena_format(scratch_of(fn), "block b%u: %s", block->index, fault);
    }

    /* Verifying must not leave analyses behind that change what the next pass sees. */
    CfgAnalyses cached = fn->analyses;
    forget_cfg_analyses(fn);
    const Dominators *tree = dominators_of(fn);
    fn->analyses = cached;

    for_each_block (block, fn) {
        for_each_instruction (value, fn, block) {
            const char *fault = find_instruction_fault(fn, tree, block, value);
            if (fault)
                return arena_format(scratch_of(fn), "%%%u (%s) in b%u: %s", value,
                                    opcode_info[opcode_of(fn, value)].text, block->index, fault);
        }
    }
    return NULL;
}
