/* Answers __builtin_constant_p and __builtin_object_size, once inlining has had its chance to show
 * what they ask about. */
#include "middle/ir/edit.h"
#include "middle/pass.h"

enum { UNKNOWN = -1, MOST_STEPS = 16 };

static int64_t whole_size(const Function *fn, Value object)
{
    const Payload *payload = payload_of(fn, object);
    if (opcode_of(fn, object) == OP_SLOT)
        return payload->slot.size;
    bool is_known = opcode_of(fn, object) == OP_SYMBOL && payload->symbol->kind == SYMBOL_DATA &&
                    has_final_definition(fn->module, payload->symbol) && !payload->symbol->section;
    return is_known ? (int64_t)payload->symbol->size : UNKNOWN;
}

/* With a variable index, the address may be anywhere in the object. */
static int64_t bytes_after(const Function *fn, Value address)
{
    uint64_t offset = 0;
    bool is_exact = true;
    for (int steps = 0; opcode_of(fn, address) == OP_GEP && steps < MOST_STEPS; steps++) {
        is_exact &= operand_count(fn, address) == 1;
        offset += payload_of(fn, address)->gep.offset;
        address = operand(fn, address, 0);
    }
    int64_t size = whole_size(fn, address);
    if (size == UNKNOWN || !is_exact)
        return size;
    return offset > (uint64_t)size ? 0 : size - offset;
}

bool run_constant_tests(Function *fn)
{
    bool changed = false;
    for_each_value (value, fn) {
        Opcode opcode = opcode_of(fn, value);
        if (opcode != OP_IS_CONSTANT && opcode != OP_OBJECT_SIZE)
            continue;
        Value subject = operand(fn, value, 0);
        int64_t answer =
            opcode == OP_IS_CONSTANT ? is_constant(fn, subject) : bytes_after(fn, subject);
        replace_instruction(fn, value, integer_constant(fn, type_of(fn, value), answer));
        changed = true;
    }
    return changed;
}
