/* long double. The x87 stack serves as a flat file of six registers, st(0) to st(5): an instruction
 * pushes its first operand above them, computes there, and pops the result into its register. The
 * two spare places also hold the results of a call, and leaving.c empties the rest before one. */
#include "backend/x86_64/select.h"

/* The bits of the control word that make conversions round toward zero. */
enum { ROUND_TOWARD_ZERO = 0xc00 };

static Address temporary(Selector *selector, Type type)
{
    FrameIndex object = create_frame_object(selector->function, type_size(type), type_size(type));
    return frame_address(object, 0);
}

Argument x86_in_memory(Selector *selector, Type type, Argument source)
{
    if (source.kind == IS_VALUE && is_foldable_load(selector, source.value))
        return memory_argument(selector, operand(selector->fn, source.value, 0), type);
    Address address = temporary(selector, type);
    x86_store(selector, type, address, source);
    return address_argument(address);
}

Register x86_convert_to_x87(Selector *selector, Opcode opcode, Value value)
{
    Type type = type_of(selector->fn, value);
    Argument source = value_argument(value);
    if (opcode == OP_UITOF) {
        type = TYPE_I64;
        source = register_argument(x86_zero_extend(selector, type, value));
    }
    unsigned load = is_float(type) ? (type == TYPE_F32 ? X87_LOAD_SINGLE : X87_LOAD_DOUBLE)
                                   : (type == TYPE_I32 ? X87_LOAD_32 : X87_LOAD_64);
    return emit(selector, load, TYPE_F80, x86_in_memory(selector, type, source));
}

static void store_truncated(Selector *selector, Address destination, Value value)
{
    Argument source = in_register(selector, value);
    Argument control = address_argument(temporary(selector, TYPE_I16));
    emit(selector, FNSTCW, TYPE_I16, control);
    Register mode = x86_load(selector, TYPE_I16, control.address);
    mode = emit(selector, OR, TYPE_I32, register_argument(mode),
                immediate_argument(ROUND_TOWARD_ZERO));
    emit(selector, FLDCW, TYPE_I16, x86_in_memory(selector, TYPE_I16, register_argument(mode)));
    emit(selector, X87_STORE_64, TYPE_F80, address_argument(destination), source);
    emit(selector, FLDCW, TYPE_I16, control);
}

Register x86_convert_from_x87(Selector *selector, Type type, Value value)
{
    Address result = temporary(selector, TYPE_I64);
    if (is_integer(type))
        store_truncated(selector, result, value);
    else
        emit(selector, type == TYPE_F32 ? X87_STORE_SINGLE : X87_STORE_DOUBLE, TYPE_F80,
             address_argument(result), value_argument(value));
    return x86_load(selector, type, result);
}

void x86_take_x87_results(Selector *selector, Value call)
{
    const Signature *signature = payload_of(selector->fn, call)->signature;
    if (!signature->result_count || signature->results[0].type != TYPE_F80)
        return;
    emit_bare(selector, signature->result_count == 1 ? X87_TAKE : X87_TAKE_PAIR, TYPE_F80);
    for (uint32_t index = 0; index < signature->result_count; index++)
        define_result(selector, call, index,
                      last_emitted(selector)->operands[index].virtual_register);
}

void x86_give_x87_results(Selector *selector, Value exit)
{
    const Function *fn = selector->fn;
    if (!operand_count(fn, exit) || type_of(fn, operand(fn, exit, 0)) != TYPE_F80)
        return;
    Argument first = value_argument(operand(fn, exit, 0));
    if (operand_count(fn, exit) == 1)
        emit(selector, X87_GIVE, TYPE_F80, first);
    else
        emit(selector, X87_GIVE_PAIR, TYPE_F80, first, value_argument(operand(fn, exit, 1)));
}
