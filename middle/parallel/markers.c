/* Finding the parts of a region, and following the calls in it. */
#include "middle/parallel/markers.h"

#include "middle/analysis/library_effects.h"

enum { MOST_SEARCHED_INSTRUCTIONS = 2000 };

Value find_input(const Function *fn, Value enter, uint32_t index)
{
    for_each_use (use, fn, enter) {
        Value user = user_of(fn, use);
        if (opcode_of(fn, user) == OP_RESULT && payload_of(fn, user)->index == index)
            return user;
    }
    return NO_VALUE;
}

Value find_exit(const Function *fn, Value enter)
{
    for_each_use (use, fn, enter)
        if (opcode_of(fn, user_of(fn, use)) == OP_REGION_EXIT)
            return user_of(fn, use);
    return NO_VALUE;
}

void replace_input(Function *fn, Value enter, uint32_t index, Value replacement)
{
    Value input = find_input(fn, enter, index);
    if (input)
        replace_instruction(fn, input, replacement);
}

ValueList find_instructions(Function *fn, Opcode opcode)
{
    ValueList found = {0};
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            if (opcode_of(fn, value) == opcode)
                vector_push(scratch_of(fn), &found, value);
    return found;
}

static bool holds_within(const Function *fn, Value instruction, InstructionTest *test, int *budget)
{
    if (--*budget < 0 || !test(fn, instruction))
        return false;
    if (opcode_of(fn, instruction) != OP_CALL)
        return true;
    const Symbol *callee = direct_callee(fn, instruction);
    if (library_effects(fn, instruction) ||
        (callee && (callee->flags & (SYMBOL_CONST | SYMBOL_NO_RETURN))))
        return true;
    if (!callee || !callee->body || !has_final_definition(fn->module, callee))
        return false;
    for_each_block (block, callee->body)
        for_each_instruction (value, callee->body, block)
            if (!holds_within(callee->body, value, test, budget))
                return false;
    return true;
}

bool holds_through_calls(const Function *fn, Value instruction, InstructionTest *test)
{
    int budget = MOST_SEARCHED_INSTRUCTIONS;
    return holds_within(fn, instruction, test, &budget);
}
