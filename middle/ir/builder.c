#include "middle/ir/builder.h"

#include "support/context.h"

Builder builder_after(Function *fn, Value position)
{
    if (is_floating(fn, position))
        return builder_before(fn, entry_block(fn)->first);

    const Instruction *instruction = instruction_of(fn, position);
    Value next = instruction->next;
    while (opcode_of(fn, next) == OP_PHI || opcode_of(fn, next) == OP_RESULT)
        next = instruction_of(fn, next)->next;
    return (Builder){fn, instruction->block, next, instruction->origin};
}

void place_with(const Builder *builder, Value value)
{
    if (builder->before)
        place_before(builder->fn, value, builder->before);
    else
        place_at_end(builder->fn, value, builder->block);
}

Value build_instruction(Builder *builder, Opcode opcode, Type type, uint32_t count,
                        const Value *operands)
{
    Function *fn = builder->fn;
    Value value = create_instruction(fn, opcode, type, count, operands);
    instruction_of(fn, value)->origin = builder->origin;
    place_with(builder, value);
    return value;
}

Value build_unary(Builder *builder, Opcode opcode, Value input)
{
    return build_instruction(builder, opcode, type_of(builder->fn, input), 1, &input);
}

Value build_binary(Builder *builder, Opcode opcode, Value left, Value right)
{
    Type type = type_of(builder->fn, left);
    if (is_comparison(opcode))
        type = comparison_type(type);
    return build_instruction(builder, opcode, type, 2, (Value[]){left, right});
}

Value build_with_constant(Builder *builder, Opcode opcode, Value left, int64_t right)
{
    Type type = type_of(builder->fn, left);
    Value constant = integer_constant(builder->fn, lane_type(type), right);
    return build_binary(builder, opcode, left, build_convert(builder, OP_SPLAT, type, constant));
}

Value build_convert(Builder *builder, Opcode opcode, Type type, Value input)
{
    if (type_of(builder->fn, input) == type)
        return input;
    return build_instruction(builder, opcode, type, 1, &input);
}

Value build_resize(Builder *builder, Type type, Value input, bool is_signed)
{
    if (lane_bits(type) < lane_bits(type_of(builder->fn, input)))
        return build_convert(builder, OP_TRUNC, type, input);
    return build_convert(builder, is_signed ? OP_SEXT : OP_ZEXT, type, input);
}

Value build_select(Builder *builder, Value condition, Value if_true, Value if_false)
{
    Value operands[] = {condition, if_true, if_false};
    return build_instruction(builder, OP_SELECT, type_of(builder->fn, if_true), 3, operands);
}

Value build_gep(Builder *builder, Value base, Value index, int64_t scale, int64_t offset)
{
    Value gep =
        build_instruction(builder, OP_GEP, TYPE_POINTER, index ? 2 : 1, (Value[]){base, index});
    *payload_of(builder->fn, gep) = (Payload){.gep = {index ? scale : 0, offset}};
    return gep;
}

Value build_offset(Builder *builder, Value base, int64_t offset)
{
    if (!offset)
        return base;
    return with_flags(builder->fn, build_gep(builder, base, NO_VALUE, 0, offset), FLAG_IN_BOUNDS);
}

static Value with_access(Builder *builder, Value value, Access access)
{
    payload_of(builder->fn, value)->access = access;
    return value;
}

Value build_load(Builder *builder, Type type, Value address, Access access)
{
    return with_access(builder, build_instruction(builder, OP_LOAD, type, 1, &address), access);
}

Value build_store(Builder *builder, Value address, Value value, Access access)
{
    Value store = build_instruction(builder, OP_STORE, TYPE_VOID, 2, (Value[]){address, value});
    return with_access(builder, store, access);
}

Value build_copy(Builder *builder, Value to, Value from, Value size, uint64_t alignment)
{
    Value copy = build_instruction(builder, OP_COPY, TYPE_VOID, 3, (Value[]){to, from, size});
    return with_access(builder, copy, plain_access(alignment));
}

Value build_fill(Builder *builder, Value to, Value byte, Value size, uint64_t alignment)
{
    Value fill = build_instruction(builder, OP_FILL, TYPE_VOID, 3, (Value[]){to, byte, size});
    return with_access(builder, fill, plain_access(alignment));
}

Value build_call(Builder *builder, const Signature *signature, Value callee, const Value *arguments)
{
    Function *fn = builder->fn;
    Type type = signature->result_count == 1 ? signature->results[0].type : TYPE_VOID;
    Value call = build_instruction(builder, OP_CALL, type, signature->parameter_count + 1, NULL);
    payload_of(fn, call)->signature = signature;
    set_operand(fn, call, 0, callee);
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        set_operand(fn, call, i + 1, arguments[i]);
    return call;
}

Value build_named_call(Builder *builder, const char *name, Type result, uint32_t count,
                       const Value *arguments)
{
    Function *fn = builder->fn;
    Module *module = fn->module;
    Type *types = arena_array(&module->scratch, Type, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = type_of(fn, arguments[i]);
    Symbol *callee =
        declare_symbol(module, intern_string(&module->context->names, name), SYMBOL_FUNCTION);
    return build_call(builder, simple_signature(module, result, count, types),
                      symbol_address(fn, callee), arguments);
}

Value build_indexed(Builder *builder, Opcode opcode, Type type, Value input, uint32_t index)
{
    Value value = build_instruction(builder, opcode, type, 1, &input);
    payload_of(builder->fn, value)->index = index;
    return value;
}

Value build_insert(Builder *builder, Value vector, Value scalar, uint32_t index)
{
    Value value = build_instruction(builder, OP_INSERT, type_of(builder->fn, vector), 2,
                                    (Value[]){vector, scalar});
    payload_of(builder->fn, value)->index = index;
    return value;
}

Value build_shuffle(Builder *builder, Value first, Value second, unsigned count,
                    const uint8_t *lanes)
{
    Function *fn = builder->fn;
    Type type = vector_type(lane_type(type_of(fn, first)), count);
    Value value = build_instruction(builder, OP_SHUFFLE, type, 2, (Value[]){first, second});
    payload_of(fn, value)->lanes = arena_copy(&fn->module->arena, lanes, count);
    return value;
}

Value build_jump(Builder *builder, Block *target)
{
    add_edge(builder->fn, builder->block, target);
    return build_instruction(builder, OP_JUMP, TYPE_VOID, 0, NULL);
}

Value build_branch(Builder *builder, Value condition, Block *if_true, Block *if_false)
{
    add_edge(builder->fn, builder->block, if_true);
    add_edge(builder->fn, builder->block, if_false);
    return build_instruction(builder, OP_BRANCH, TYPE_VOID, 1, &condition);
}

Value build_switch(Builder *builder, Value input, Block *otherwise, uint32_t count,
                   const SwitchCase *cases, Block *const *targets)
{
    Function *fn = builder->fn;
    add_edge(fn, builder->block, otherwise);
    for (uint32_t i = 0; i < count; i++)
        add_edge(fn, builder->block, targets[i]);
    Value value = build_instruction(builder, OP_SWITCH, TYPE_VOID, 1, &input);
    payload_of(fn, value)->cases = arena_copy(&fn->module->arena, cases, count * sizeof *cases);
    return value;
}

Value build_return(Builder *builder, Value result)
{
    return build_instruction(builder, OP_RETURN, TYPE_VOID, result != NO_VALUE, &result);
}

Value build_unreachable(Builder *builder)
{
    return build_instruction(builder, OP_UNREACHABLE, TYPE_VOID, 0, NULL);
}
