/* Selecting extensions, multiplications by constants, divisions and shifts. */
#include "backend/x86_64/select.h"
#include "middle/ir/edit.h"

enum { REGISTER_BITS = 64, MOST_PHIS_VISITED = 8, MOST_USERS_VISITED = 8 };

Type x86_signed_load_type(const Function *fn, Value value)
{
    if (opcode_of(fn, value) != OP_LOAD)
        return TYPE_VOID;
    Type wanted = TYPE_VOID;
    unsigned budget = MOST_USERS_VISITED;
    for_each_use (use, fn, value) {
        Value user = user_of(fn, use);
        if (!budget-- || opcode_of(fn, user) == OP_ZEXT)
            return TYPE_VOID;
        if (opcode_of(fn, user) != OP_SEXT)
            continue;
        if (wanted && wanted != promoted(type_of(fn, user)))
            return TYPE_VOID;
        wanted = promoted(type_of(fn, user));
    }
    return wanted;
}

typedef struct PhiSearch {
    Value visited[MOST_PHIS_VISITED];
    unsigned count;
} PhiSearch;

static unsigned occupied_bits(const Function *fn, Value value, PhiSearch *search);

static unsigned occupied_by_phi(const Function *fn, Value phi, PhiSearch *search)
{
    for (unsigned index = 0; index < search->count; index++)
        if (search->visited[index] == phi)
            return 0;
    if (search->count == MOST_PHIS_VISITED || operand_count(fn, phi) > MOST_PHIS_VISITED)
        return REGISTER_BITS;
    search->visited[search->count++] = phi;
    unsigned most = 0;
    for_each_operand (input, fn, phi) {
        unsigned bits = occupied_bits(fn, input, search);
        most = MAX(most, bits);
    }
    return most;
}

/* This knows how each opcode is selected: a 32-bit instruction clears the upper half. So no rule
 * for arithmetic may just pass on the register of an operand. */
static unsigned occupied_bits(const Function *fn, Value value, PhiSearch *search)
{
    Type type = type_of(fn, value);
    Opcode opcode = opcode_of(fn, value);
    if (type > TYPE_I32)
        return REGISTER_BITS;
    switch (opcode) {
    case OP_CONSTANT: return lane_bits(type);
    case OP_LOAD: return lane_bits(x86_signed_load_type(fn, value) ?: type);
    case OP_ZEXT: return lane_bits(type_of(fn, operand(fn, value, 0)));
    case OP_PHI: return occupied_by_phi(fn, value, search);
    case OP_SEXT:
    case OP_FTOSI: return 32;
    default: break;
    }
    if (is_comparison(opcode) || (opcode == OP_UNDEFINED && type == TYPE_I1))
        return 1;
    bool is_arithmetic = opcode >= OP_SELECT && opcode <= OP_BSWAP;
    return is_arithmetic && (type == TYPE_I32 || type == TYPE_I1) ? lane_bits(type) : REGISTER_BITS;
}

/* How many low bits of the value's register may be set: 64 if nothing is known. */
static unsigned known_width(const Function *fn, Value value)
{
    PhiSearch search;
    search.count = 0;
    return occupied_bits(fn, value, &search);
}

/* Extending reads only the low bits of a truncated value, so its source will do. */
static Argument extension_source(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    if (is_absorbed(selector, value, OP_TRUNC) && type_of(fn, value) != TYPE_I1)
        value = operand(fn, value, 0);
    return value_argument(value);
}

Register x86_zero_extend(Selector *selector, Type type, Value value)
{
    unsigned bits = lane_bits(type_of(selector->fn, value));
    if (!is_foldable_load(selector, value) && known_width(selector->fn, value) <= bits)
        return widened_register(selector, type, register_of(selector, value));
    unsigned opcode = bits == 32 ? ZERO_EXTEND_32 : bits == 16 ? ZERO_EXTEND_16 : ZERO_EXTEND_8;
    return emit(selector, opcode, promoted(type), extension_source(selector, value));
}

static unsigned sign_extension_of(unsigned bits)
{
    return bits == 32 ? SIGN_EXTEND_32 : bits == 16 ? SIGN_EXTEND_16 : SIGN_EXTEND_8;
}

Register x86_sign_extend(Selector *selector, Type type, Value value)
{
    unsigned bits = lane_bits(type_of(selector->fn, value));
    if (bits == 1)
        return emit(selector, NEG, promoted(type),
                    register_argument(x86_zero_extend(selector, type, value)));
    if (!is_foldable_load(selector, value) && x86_signed_load_type(selector->fn, value))
        return widened_register(selector, type, register_of(selector, value));
    return emit(selector, sign_extension_of(bits), promoted(type),
                extension_source(selector, value));
}

Register x86_load_signed(Selector *selector, Value load)
{
    const Function *fn = selector->fn;
    Type type = type_of(fn, load);
    return emit(selector, sign_extension_of(lane_bits(type)), x86_signed_load_type(fn, load),
                memory_argument(selector, operand(fn, load, 0), type));
}

bool x86_is_lea_factor(int64_t factor)
{
    return factor == 2 || factor == 3 || factor == 5 || factor == 9;
}

static Register scale_by_lea(Selector *selector, Type type, Register source, int64_t factor)
{
    return emit(selector, LEA, type,
                address_argument(indexed_address(source, source, factor - 1, 0)));
}

/* Two one-cycle instructions beat a multiplication. */
Register x86_multiply(Selector *selector, Type type, Value value, int64_t factor)
{
    if (factor == 1)
        return register_of(selector, value);
    if (factor == -1)
        return emit(selector, NEG, type, value_argument(value));
    if (x86_is_lea_factor(factor))
        return scale_by_lea(selector, type, register_of(selector, value), factor);
    if (factor > 0 && is_power_of_2(factor))
        return emit(selector, SHL, type, value_argument(value),
                    immediate_argument(floor_log2(factor)));
    for (int first = 3; first <= 9 && factor > 0; first = 2 * first - 1) {
        int64_t rest = factor / first;
        if (factor % first || !(x86_is_lea_factor(rest) || is_power_of_2(rest)))
            continue;
        Register product = scale_by_lea(selector, type, register_of(selector, value), first);
        if (x86_is_lea_factor(rest))
            return scale_by_lea(selector, type, product, rest);
        return emit(selector, SHL, type, register_argument(product),
                    immediate_argument(floor_log2(rest)));
    }
    if (fits_signed(factor, 32))
        return emit(selector, IMUL_IMMEDIATE, type, value_argument(value),
                    immediate_argument(factor));
    return emit(selector, IMUL, type, value_argument(value),
                value_argument(integer_constant(selector->fn, TYPE_I64, factor)));
}

/* The instructions with two results, and the opcode of each result. */
static const struct {
    Opcode results[2];
    uint16_t instruction;
} pairs[] = {
    {{OP_SDIV, OP_SREM}, IDIV},
    {{OP_UDIV, OP_UREM}, DIV},
    {{OP_MUL, OP_UMULH}, MUL_WIDE},
    {{OP_MUL, OP_SMULH}, IMUL_WIDE},
};

/* The row of `pairs` that computes both opcodes, or the first that computes `first` if they are the
 * same; otherwise -1. */
static int find_pair(Opcode first, Opcode second)
{
    for (size_t row = 0; row < COUNT_OF(pairs); row++) {
        const Opcode *results = pairs[row].results;
        if ((first == results[0] || first == results[1]) &&
            (second == results[0] || second == results[1]))
            return row;
    }
    return -1;
}

/* An earlier instruction of the block that is the other result of the same operands. */
static Value find_companion(const Selector *selector, Value root)
{
    enum { SEARCH_DISTANCE = 12 };
    const Function *fn = selector->fn;
    Value other = instruction_of(fn, root)->previous;
    for (int step = 0; other && step < SEARCH_DISTANCE; step++) {
        if (opcode_of(fn, other) != opcode_of(fn, root) &&
            find_pair(opcode_of(fn, other), opcode_of(fn, root)) >= 0 &&
            operand(fn, other, 0) == operand(fn, root, 0) &&
            operand(fn, other, 1) == operand(fn, root, 1) && !selector->values[other].companion)
            return other;
        other = instruction_of(fn, other)->previous;
    }
    return NO_VALUE;
}

bool x86_has_companion(const Selector *selector, Value root)
{
    return selector->values[root].companion || find_companion(selector, root);
}

/* The later of two companions emits nothing, and leaves its register for the earlier to define. */
Register x86_select_pair(Selector *selector, Value root)
{
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, root);
    Value later = selector->values[root].companion;
    Value earlier = later ? NO_VALUE : find_companion(selector, root);
    if (earlier) {
        register_of(selector, earlier);
        selector->values[earlier].companion = root;
        return NO_REGISTER;
    }
    int row = find_pair(opcode, later ? opcode_of(fn, later) : opcode);
    emit(selector, pairs[row].instruction, type_of(fn, root), value_argument(operand(fn, root, 0)),
         value_argument(operand(fn, root, 1)));
    const MachineOperand *results = last_emitted(selector)->operands;
    bool is_second = opcode == pairs[row].results[1];
    define_value(selector, later, results[!is_second].virtual_register);
    return results[is_second].virtual_register;
}

Register x86_select_shift(Selector *selector, Value root)
{
    static const uint16_t opcodes[][2] = {{SHL, SHLX}, {SHR, SHRX}, {SAR, SARX}, {ROR, RORX}};
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, root);
    Type type = opcode == OP_SHL ? promoted(type_of(fn, root)) : type_of(fn, root);
    Argument source = value_argument(operand(fn, root, 0));
    Value count = shift_count_source(selector, operand(fn, root, 1), type);
    bool has_bmi_form = supports(selector, FEATURE_BMI2) && type >= TYPE_I32 &&
                        is_constant(fn, count) == (opcode == OP_ROTR);
    unsigned instruction = opcodes[opcode - OP_SHL][has_bmi_form];
    if (is_constant(fn, count))
        return emit(selector, instruction, type, source,
                    immediate_argument(unsigned_value(fn, count) % lane_bits(type)));
    return emit(selector, instruction, type, source, value_argument(count));
}
