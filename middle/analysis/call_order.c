/* A postorder of the graph of references. Taking a function's address counts like calling it,
 * since optimization may turn the one into the other. */
#include "middle/analysis/call_order.h"

typedef struct Visit {
    Symbol *symbol;
    Value next_value;
} Visit;

/* The next function with a body that the visited one names, or null. */
static Symbol *next_reference(Visit *visit)
{
    const Function *fn = visit->symbol->body;
    while (visit->next_value < fn->value_count) {
        const Instruction *instruction = instruction_of(fn, visit->next_value++);
        if (instruction->opcode == OP_SYMBOL && instruction->first_use &&
            instruction->payload.symbol->body)
            return instruction->payload.symbol;
    }
    return NULL;
}

SymbolList functions_bottom_up(Arena *arena, const Module *module)
{
    SymbolList order = {0};
    Vector(Visit) stack = {0};
    bool *seen = arena_array(arena, bool, module->symbol_limit);
    for_each (root, &module->symbols) {
        Symbol *next = (*root)->body ? *root : NULL;
        while (next || stack.count) {
            if (!next) {
                vector_push(arena, &order, vector_pop(&stack).symbol);
            } else if (!seen[next->index]) {
                seen[next->index] = true;
                vector_push(arena, &stack, (Visit){next, NO_VALUE});
            }
            next = stack.count ? next_reference(&vector_last(&stack)) : NULL;
        }
    }
    return order;
}
