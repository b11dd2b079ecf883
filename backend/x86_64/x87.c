/* long double. The x87 stack is not allocated: each operation pushes its operands from memory and
 * pops its result into a home in the frame. Only to pass through a phi, a select or a copy does an
 * f80 travel in a vector register, as 16 plain bytes. */
#include "backend/x86_64/select.h"

/* The bits of the control word that make conversions round toward zero. */
enum { ROUND_TOWARD_ZERO = 0xc00 };

static Address temporary(Selector *selector, Type type)
{
    return frame_address(create_frame_object(selector->function, type_size(type), type_size(type)),
                         0);
}

static Address home_of(Selector *selector, Value value)
{
    FrameIndex *object = &selector->values[value].object;
    if (!*object)
        *object = temporary(selector, TYPE_F80).parts.number;
    return frame_address(*object, 0);
}

bool x86_is_x87_result(const Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    if (type_of(fn, value) != TYPE_F80)
        return false;
    if (opcode == OP_RESULT)
        return opcode_of(fn, operand(fn, value, 0)) == OP_CALL;
    return opcode == OP_CALL || (opcode >= OP_FADD && opcode <= OP_SQRT) || opcode == OP_FCONVERT ||
           opcode == OP_SITOF || opcode == OP_UITOF;
}

static Address spill(Selector *selector, Type type, Argument source)
{
    Address address = temporary(selector, type);
    x86_store(selector, type, address, source);
    return address;
}

static Address address_of(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    Type type = type_of(fn, value);
    uint8_t bytes[LARGEST_CONSTANT];
    if (x86_is_x87_result(fn, value))
        return home_of(selector, value);
    if (is_foldable_load(selector, value))
        return x86_select_address(selector, operand(fn, value, 0), type);
    if (get_constant_bytes(fn, value, bytes))
        return pooled_constant(selector, bytes, type_size(type));
    return spill(selector, type, value_argument(value));
}

void x86_push_x87(Selector *selector, Value value)
{
    emit(selector, FLD, type_of(selector->fn, value),
         address_argument(address_of(selector, value)));
}

void x86_pop_x87(Selector *selector, Value value)
{
    Address home = value ? home_of(selector, value) : temporary(selector, TYPE_F80);
    emit(selector, FSTP, TYPE_F80, address_argument(home));
    if (value && is_requested(selector, value))
        define_value(selector, value, x86_load(selector, TYPE_F80, home));
}

void x86_compare_x87(Selector *selector, Value left, Value right)
{
    x86_push_x87(selector, right);
    x86_push_x87(selector, left);
    emit_bare(selector, FUCOMIP, TYPE_F80);
}

static void push_integer(Selector *selector, Value value, bool is_signed)
{
    Argument wide = value_argument(value);
    if (type_of(selector->fn, value) != TYPE_I64)
        wide = register_argument(is_signed ? x86_sign_extend(selector, TYPE_I64, value)
                                           : x86_zero_extend(selector, TYPE_I64, value));
    emit(selector, FILD, TYPE_I64, address_argument(spill(selector, TYPE_I64, wide)));
}

static Register pop_integer(Selector *selector, Type type)
{
    Argument control = address_argument(temporary(selector, TYPE_I16));
    emit(selector, FNSTCW, TYPE_I16, control);
    Register mode = emit(selector, OR, TYPE_I32,
                         register_argument(x86_load(selector, TYPE_I16, control.address)),
                         immediate_argument(ROUND_TOWARD_ZERO));
    emit(selector, FLDCW, TYPE_I16,
         address_argument(spill(selector, TYPE_I16, register_argument(mode))));
    Address result = temporary(selector, TYPE_I64);
    emit(selector, FISTP, TYPE_I64, address_argument(result));
    emit(selector, FLDCW, TYPE_I16, control);
    return x86_load(selector, type, result);
}

Register x86_select_x87(Selector *selector, Value root)
{
    static const uint16_t instructions[OPCODE_COUNT] = {
        [OP_FADD] = FADDP, [OP_FSUB] = FSUBP, [OP_FMUL] = FMULP, [OP_FDIV] = FDIVP,
        [OP_FNEG] = FCHS,  [OP_FABS] = FABS,  [OP_SQRT] = FSQRT,
    };
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, root);
    Type type = type_of(fn, root);
    if (opcode == OP_SITOF || opcode == OP_UITOF)
        push_integer(selector, operand(fn, root, 0), opcode == OP_SITOF);
    else
        for_each_operand (input, fn, root)
            x86_push_x87(selector, input);
    if (instructions[opcode])
        emit_bare(selector, instructions[opcode], type);

    if (is_integer(type))
        return pop_integer(selector, type);
    if (type == TYPE_F80) {
        x86_pop_x87(selector, root);
        return NO_REGISTER;
    }
    Address result = temporary(selector, type);
    emit(selector, FSTP, type, address_argument(result));
    return x86_load(selector, type, result);
}
