/* Joins the calls that take the sine and the cosine of one angle in one block.
 *
 *     s = call @sin(x); c = call @cos(x)    =>    call @sincos(x, p, q); s = load p; c = load q
 *
 * Keeps the CFG. */
#include "middle/legalize/calls.h"
#include "middle/pass.h"
#include "middle/scalar/library/library.h"

typedef struct Trigonometry {
    const char *sine, *cosine, *both;
} Trigonometry;

static bool is_call_to(const Function *fn, Value value, const char *name)
{
    return is_library_call(fn, value, name, 1) &&
           type_of(fn, operand(fn, value, 1)) == type_of(fn, value);
}

/* The call of `name` with the argument of `call` and in its block, or NO_VALUE. */
static Value find_partner(const Function *fn, Value call, const char *name)
{
    for_a_few_users (user, fn, operand(fn, call, 1))
        if (block_of(fn, user) == block_of(fn, call) && is_call_to(fn, user, name))
            return user;
    return NO_VALUE;
}

/* `slots` take the results of all such calls of the function, one after another. */
static void join_calls(Function *fn, Value sine, Value cosine, const char *name, const Value *slots)
{
    Type type = type_of(fn, sine);
    Builder builder = builder_before(fn, comes_before(fn, sine, cosine) ? sine : cosine);
    Value arguments[] = {operand(fn, sine, 1), slots[0], slots[1]};
    Value call = build_named_call(&builder, name, TYPE_VOID, COUNT_OF(arguments), arguments);
    Value new_sine = build_load(&builder, type, slots[0], plain_access(type_size(type)));
    Value new_cosine = build_load(&builder, type, slots[1], plain_access(type_size(type)));
    replace_instruction(fn, sine, new_sine);
    replace_instruction(fn, cosine, new_cosine);
    if (fn->signature->is_lowered)
        legalize_call(fn, call);
}

bool run_sincos(Function *fn)
{
    static const Trigonometry on_floats = {"sinf", "cosf", "sincosf"};
    static const Trigonometry on_doubles = {"sin", "cos", "sincos"};
    Value slots[2] = {NO_VALUE, NO_VALUE};
    for_each_value (sine, fn) {
        Type type = type_of(fn, sine);
        if (opcode_of(fn, sine) != OP_CALL || (type != TYPE_F32 && type != TYPE_F64))
            continue;
        const Trigonometry *names = type == TYPE_F32 ? &on_floats : &on_doubles;
        Value cosine =
            is_call_to(fn, sine, names->sine) ? find_partner(fn, sine, names->cosine) : NO_VALUE;
        if (!cosine || !is_left_to_library(fn->module, names->both))
            continue;
        for (int index = 0; index < 2 && !slots[1]; index++)
            slots[index] = create_slot(fn, type_size(TYPE_F64), type_size(TYPE_F64));
        join_calls(fn, sine, cosine, names->both, slots);
    }
    return slots[0] != NO_VALUE;
}
