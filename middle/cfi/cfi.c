/* cfi: lowers the type tests that guard indirect calls, once the whole program is in sight.
 *
 *     type_test p, "func(int)int"    =>    rotr(p - first slot, 3) < 5
 *
 * A type's set is the address-taken functions that may be called as that type. Their slots lie
 * close together in one jump table. A function that is alone in all its sets, or that cannot have a
 * slot, is compared by its own address instead. */
#include "middle/cfi/sets.h"
#include "middle/cfi/slots.h"
#include "middle/cfi/type_code.h"
#include "middle/pass.h"

typedef struct TypeTest {
    Function *fn;
    Value value;
} TypeTest;

typedef struct TestedType {
    const Name *code;
    Vector(TypeTest) tests;
    Vector(Symbol *) members;
} TestedType;

typedef struct Lowering {
    Module *module;
    Arena *arena;
    Vector(TestedType) types;
    Map type_numbers; /* by the index of a code, from 1 */
    bool *has_slot;   /* by symbol index */
} Lowering;

static bool fits_type(const Name *code, const Symbol *function)
{
    return function->kind == SYMBOL_FUNCTION && function->c_type &&
           is_callable_as(code->text, function->c_type->text);
}

/* Whether the pointer is one of a few functions, all of which fit. */
static bool is_known_member(const Function *fn, Value pointer, const Name *code, unsigned *budget)
{
    Opcode opcode = opcode_of(fn, pointer);
    if (opcode == OP_SYMBOL) {
        Symbol *symbol = aliased_symbol(payload_of(fn, pointer)->symbol);
        return fits_type(code, symbol) && !is_undefined_weak(symbol);
    }
    if ((opcode != OP_PHI && opcode != OP_SELECT) || !*budget)
        return false;
    --*budget;
    for (uint32_t i = opcode == OP_SELECT; i < operand_count(fn, pointer); i++)
        if (!is_known_member(fn, operand(fn, pointer, i), code, budget))
            return false;
    return true;
}

static void collect_test(Lowering *lowering, Function *fn, Value test)
{
    enum { MOST_MERGES = 4 };
    const Name *code = payload_of(fn, test)->c_type;
    if (is_known_member(fn, operand(fn, test, 0), code, &(unsigned){MOST_MERGES})) {
        replace_instruction(fn, test, integer_constant(fn, TYPE_I1, true));
        return;
    }
    MapValue *number = map_place(lowering->arena, &lowering->type_numbers, code->index);
    if (!number->number) {
        vector_push(lowering->arena, &lowering->types, (TestedType){.code = code});
        number->number = lowering->types.count;
    }
    vector_push(lowering->arena, &lowering->types.items[number->number - 1].tests,
                (TypeTest){fn, test});
}

static void collect_tests(Lowering *lowering, Function *fn)
{
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            if (opcode_of(fn, value) == OP_TYPE_TEST)
                collect_test(lowering, fn, value);
}

static void find_members(Lowering *lowering)
{
    Module *module = lowering->module;
    const bool *is_taken = find_address_taken(module);
    lowering->has_slot = arena_array(lowering->arena, bool, module->symbol_limit);
    for_each (type, &lowering->types) {
        for_each (symbol, &module->symbols)
            if (is_taken[(*symbol)->index] && fits_type(type->code, *symbol))
                vector_push(lowering->arena, &type->members, *symbol);
        for_each (member, &type->members)
            lowering->has_slot[(*member)->index] |=
                type->members.count > 1 && can_have_slot(module, *member);
    }
}

/* Creates the slots, and returns each type's set of them. */
static SlotSet *lay_out_table(Lowering *lowering)
{
    Module *module = lowering->module;
    uint32_t count = lowering->types.count, limit = module->symbol_limit;
    NumberList *members = arena_array(lowering->arena, NumberList, count);
    Symbol **functions = arena_array(lowering->arena, Symbol *, limit);
    for (uint32_t i = 0; i < count; i++) {
        for_each (member, &lowering->types.items[i].members) {
            functions[(*member)->index] = *member;
            if (lowering->has_slot[(*member)->index])
                vector_push(lowering->arena, &members[i], (*member)->index);
        }
    }
    uint32_t *positions = arena_array(lowering->arena, uint32_t, limit);
    NumberList order = order_members(lowering->arena, members, count, limit);
    for_each (index, &order) {
        positions[*index] = module->jump_slots.count;
        add_jump_slot(module, functions[*index]);
    }
    SlotSet *sets = arena_array(lowering->arena, SlotSet, count);
    for (uint32_t i = 0; i < count; i++) {
        for_each (member, &members[i])
            *member = positions[*member];
        sets[i] = describe_set(lowering->arena, &members[i]);
    }
    return sets;
}

static Value is_address_of(Builder *builder, Value pointer, Symbol *function)
{
    Value is_same = build_binary(builder, OP_EQ, pointer, symbol_address(builder->fn, function));
    if (!is_undefined_weak(function))
        return is_same;
    return build_binary(builder, OP_AND, is_same, build_with_constant(builder, OP_NE, pointer, 0));
}

static void lower_test(const Lowering *lowering, const TestedType *type, TypeTest test,
                       const SlotSet *set, Symbol *byte_array)
{
    Builder builder = builder_before(test.fn, test.value);
    Value pointer = operand(test.fn, test.value, 0), result = NO_VALUE;
    if (set->form != SET_EMPTY) {
        Value first = symbol_address(test.fn, lowering->module->jump_slots.items[set->first]);
        result = build_membership_test(&builder, set, pointer, first, byte_array);
    }
    for_each (member, &type->members) {
        if (lowering->has_slot[(*member)->index])
            continue;
        Value is_same = is_address_of(&builder, pointer, *member);
        result = result ? build_binary(&builder, OP_OR, result, is_same) : is_same;
    }
    replace_instruction(test.fn, test.value,
                        result ? result : integer_constant(test.fn, TYPE_I1, false));
}

static void report_set(const Lowering *lowering, const TestedType *type, const SlotSet *set)
{
    static const char *const forms[] = {
        [SET_EMPTY] = "address",
        [SET_ONE_ADDRESS] = "address",
        [SET_FULL_RANGE] = "a full range",
        [SET_INLINE_MASK] = "an inline mask",
        [SET_BYTE_ARRAY] = "the byte array",
    };
    Location location =
        instruction_of(type->tests.items->fn, type->tests.items->value)->origin.location;
    uint32_t count = type->members.count;
    if (!count) {
        remark(lowering->module, PASS_CFI, location,
               "'%s' has no functions: such calls always fail", type->code->text);
        return;
    }
    const char *extent =
        set->size > 1 ? arena_format(lowering->arena, " over %u slots", set->size) : "";
    remark(lowering->module, PASS_CFI, location, "'%s' has %u function%s, checked by %s%s",
           type->code->text, count, count == 1 ? "" : "s", forms[set->form], extent);
}

bool run_cfi(Module *module)
{
    if (!module->options->check_indirect_calls || !module->options->is_whole_program)
        return false;
    Lowering lowering = {.module = module, .arena = &module->scratch};
    for_each (symbol, &module->symbols)
        if ((*symbol)->body)
            collect_tests(&lowering, (*symbol)->body);
    find_members(&lowering);
    SlotSet *sets = lay_out_table(&lowering);
    redirect_to_slots(module);
    Symbol *byte_array = create_byte_array(module, sets, lowering.types.count);
    for (uint32_t i = 0; i < lowering.types.count; i++) {
        const TestedType *type = &lowering.types.items[i];
        report_set(&lowering, type, &sets[i]);
        for_each (test, &type->tests)
            lower_test(&lowering, type, *test, &sets[i], byte_array);
    }
    return true;
}
