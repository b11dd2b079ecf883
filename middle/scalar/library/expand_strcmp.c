/* Comparing with a constant string: test its first bytes in line, as most comparisons end there.
 *
 *     strcmp(p, "while")    =>    p[0] != 'w' ? p[0] - 'w' : strcmp(p, "while")
 *
 * A short string is compared whole, and needs no call. */
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"
#include "middle/scalar/library/library.h"

enum { LONGEST_WHOLE_COMPARISON = 3 }; /* bytes */

typedef struct Comparison {
    Value call, other;
    const char *text;
    uint64_t length; /* of the bytes that can matter, the terminating zero among them */
    bool is_text_first;
} Comparison;

/* The length is zero unless `call` is such a comparison. */
static Comparison comparison_of(const Function *fn, Value call)
{
    bool has_limit =
        is_library_call(fn, call, "strncmp", 3) && is_integer_constant(fn, operand(fn, call, 3));
    if (type_of(fn, call) != TYPE_I32 || !(has_limit || is_library_call(fn, call, "strcmp", 2)))
        return (Comparison){0};
    bool is_text_first = !constant_string(fn, operand(fn, call, 2));
    Value other = operand(fn, call, 1 + is_text_first);
    const char *text = constant_string(fn, operand(fn, call, 2 - is_text_first));
    if (!text || type_of(fn, other) != TYPE_POINTER)
        return (Comparison){0};
    uint64_t limit = has_limit ? unsigned_value(fn, operand(fn, call, 3)) : UINT64_MAX;
    return (Comparison){call, other, text, MIN(strlen(text) + 1, limit), is_text_first};
}

static Value build_difference(Builder *builder, const Comparison *comparison, uint64_t index)
{
    Value address = fold_offset(builder, comparison->other, index);
    Value byte = build_load(builder, TYPE_I8, address, plain_access(1));
    Value left = build_convert(builder, OP_ZEXT, TYPE_I32, byte);
    Value right = integer_constant(builder->fn, TYPE_I32, (uint8_t)comparison->text[index]);
    if (comparison->is_text_first)
        SWAP(left, right);
    return fold_binary(builder, OP_SUB, left, right);
}

static void expand(Function *fn, const Comparison *comparison)
{
    Value call = comparison->call;
    Builder builder = builder_at_end(fn, block_of(fn, call), instruction_of(fn, call)->origin);
    Block *join = split_block_before(fn, instruction_of(fn, call)->next);
    Value phi = create_phi(fn, join, TYPE_I32), result = call;
    replace_uses(fn, call, phi);
    bool is_whole = comparison->length <= LONGEST_WHOLE_COMPARISON;
    for (uint64_t index = 0; index < (is_whole ? comparison->length - 1 : 1); index++) {
        Value difference = build_difference(&builder, comparison, index);
        Value byte_differs = fold_with_constant(&builder, OP_NE, difference, 0);
        Block *next = create_block(fn);
        build_branch(&builder, byte_differs, join, next);
        set_operand(fn, phi, index, difference);
        builder.block = next;
    }
    if (is_whole) {
        result = build_difference(&builder, comparison, comparison->length - 1);
        delete_instruction(fn, call);
    } else {
        place_at_end(fn, call, builder.block);
    }
    build_jump(&builder, join);
    set_operand(fn, phi, join->predecessors.count - 1, result);
}

/* From last to first, so that splitting a block moves no instruction twice. */
bool run_expand_strcmp(Function *fn)
{
    if (fn->module->options->optimize_size)
        return false;
    bool changed = false;
    for (Value value = fn->value_count - 1; value != NO_VALUE; value--) {
        if (opcode_of(fn, value) != OP_CALL)
            continue;
        Comparison comparison = comparison_of(fn, value);
        if (comparison.length) {
            expand(fn, &comparison);
            changed = true;
        }
    }
    return changed;
}
