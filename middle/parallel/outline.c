/* Outlining: each region becomes a function, and a call that hands it to the runtime.
 *
 *     region { use x; store p }    =>    record = {x, p}; GOMP_parallel(body, &record, ...)
 *                                        body(record) { use record->x; store record->p }
 *
 * It runs after promotion and constant propagation, so what a region only reads travels by value,
 * and constants do not travel at all. Outer regions go first, which passes that knowledge inwards.
 * middle/ir/region.h describes the markers. */
#include "middle/analysis/loops.h"
#include "middle/ir/clone.h"
#include "middle/parallel/plan.h"
#include "support/context.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Outlining {
    Function *parent, *child;
    Plan *plan;
    ParallelRegion region;
    uint64_t size, alignment; /* of the record; the bytes that a task copies follow it */
} Outlining;

static Value long_constant(Function *fn, int64_t value)
{
    return integer_constant(fn, TYPE_I64, value);
}

/* A condition travels as a byte. */
static Type stored_type(Type type)
{
    return type == TYPE_I1 ? TYPE_I8 : type;
}

static uint64_t capture_size(const Function *fn, const Capture *capture)
{
    return capture->is_copy ? payload_of(fn, capture->value)->slot.size
                            : type_size(type_of(fn, capture->value));
}

static uint64_t capture_alignment(const Function *fn, const Capture *capture)
{
    enum { GREATEST_ALIGNMENT = 16 };
    uint64_t natural = capture->is_copy ? payload_of(fn, capture->value)->slot.alignment
                                        : capture_size(fn, capture);
    return MIN(natural, GREATEST_ALIGNMENT);
}

static void lay_out_record(Outlining *outlining)
{
    /* The runtime writes each task's bounds at the start of a task loop's record. */
    outlining->size = outlining->region.kind == REGION_TASKLOOP ? 2 * sizeof(uint64_t) : 0;
    outlining->alignment = MAX(outlining->region.alignment, POINTER_SIZE);
    for_each (capture, &outlining->plan->captures) {
        uint64_t alignment = capture_alignment(outlining->parent, capture);
        capture->offset = align_up(outlining->size, alignment);
        outlining->size = capture->offset + capture_size(outlining->parent, capture);
        outlining->alignment = MAX(outlining->alignment, alignment);
    }
    outlining->size = align_up(outlining->size, outlining->alignment);
}

/* ---- The child ---- */

static Function *create_child(const Outlining *outlining)
{
    static const Type parameters[] = {TYPE_POINTER, TYPE_I64, TYPE_I64, TYPE_POINTER, TYPE_I8};
    const Function *parent = outlining->parent;
    Module *module = parent->module;
    const char *stem = arena_format(scratch_of(parent), "%s.%s", parent->symbol->name->text,
                                    region_info[outlining->region.kind].text);
    Symbol *symbol = create_unique_symbol(module, stem, SYMBOL_FUNCTION, LINKAGE_INTERNAL);
    symbol->location = instruction_of(parent, outlining->plan->enter)->origin.location;
    uint32_t count = outlining->region.kind == REGION_PARALLEL_FOR ? COUNT_OF(parameters) : 1;
    Function *child =
        create_function(module, symbol, simple_signature(module, TYPE_VOID, count, parameters));
    child->calls_returns_twice = parent->calls_returns_twice;
    for_each (parameter, &child->parameters)
        if (type_of(child, *parameter) == TYPE_POINTER)
            with_flags(child, *parameter, FLAG_DISTINCT);
    return child;
}

static Value unpack_capture(const Outlining *outlining, Cloner *cloner, Builder *builder,
                            const Capture *capture)
{
    const Function *parent = outlining->parent;
    Function *child = outlining->child;
    Value address = build_offset(builder, child->parameters.items[0], capture->offset);
    uint64_t alignment = capture_alignment(parent, capture);
    if (capture->is_copy) {
        Value slot = mapped_value(cloner, capture->value);
        build_copy(builder, slot, address, long_constant(child, capture_size(parent, capture)),
                   alignment);
        return slot;
    }
    Type type = type_of(parent, capture->value);
    Value value = build_load(builder, stored_type(type), address, plain_access(alignment));
    with_flags(child, value, capture->is_distinct ? FLAG_DISTINCT : 0);
    return type == TYPE_I1 ? build_with_constant(builder, OP_NE, value, 0) : value;
}

static Value build_input(const Outlining *outlining, Builder *builder, uint32_t index)
{
    const Value *parameters = outlining->child->parameters.items;
    if (outlining->region.kind == REGION_PARALLEL_FOR)
        return parameters[1 + index];
    if (index == 0)
        return build_offset(builder, parameters[0], outlining->size);
    Value bound = build_offset(builder, parameters[0], (index - 1) * sizeof(uint64_t));
    return build_load(builder, TYPE_I64, bound, plain_access(sizeof(uint64_t)));
}

static int compare_blocks(const void *a, const void *b)
{
    return (int)(*(Block *const *)a)->index - (int)(*(Block *const *)b)->index;
}

static void fill_child(const Outlining *outlining)
{
    Function *parent = outlining->parent, *child = outlining->child;
    const Plan *plan = outlining->plan;
    Cloner cloner = {.from = parent, .to = child};
    Builder builder =
        builder_at_end(child, entry_block(child), instruction_of(parent, plan->enter)->origin);
    for_each (capture, &plan->captures)
        map_value(&cloner, capture->value, unpack_capture(outlining, &cloner, &builder, capture));
    for_each (address, &plan->addresses)
        clone_instruction(&cloner, &builder, *address);
    for_each_use (use, parent, plan->enter) {
        Value input = user_of(parent, use);
        if (opcode_of(parent, input) == OP_RESULT)
            map_value(&cloner, input,
                      build_input(outlining, &builder, payload_of(parent, input)->index));
    }
    map_value(&cloner, plan->enter, integer_constant(child, TYPE_POINTER, true));
    Builder last =
        builder_at_end(child, create_block(child), instruction_of(parent, plan->exit)->origin);
    build_return(&last, NO_VALUE);
    map_block(&cloner, plan->after, last.block);
    /* Keep the blocks in the order of the source. */
    qsort(plan->blocks.items + 1, plan->blocks.count - 1, sizeof(Block *), compare_blocks);
    clone_blocks(&cloner, plan->blocks.items, plan->blocks.count);
    build_jump(&builder, mapped_block(&cloner, plan->blocks.items[0]));
    clone_debug_values(&cloner);
    child->has_regions = find_instructions(child, OP_REGION_ENTER).count > 0;
}

/* About how many simple instructions this one is worth; zero if that cannot be told. */
static uint64_t weight_of(const Function *fn, Value value)
{
    enum { MEMORY_WEIGHT = 2, DIVISION_WEIGHT = 16 };
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_LOAD || opcode == OP_STORE)
        return MEMORY_WEIGHT;
    if (opcode_has(opcode, OPCODE_READS | OPCODE_WRITES))
        return 0;
    bool divides = opcode_has(opcode, OPCODE_MAY_TRAP) || opcode == OP_FDIV || opcode == OP_SQRT;
    return divides || type_of(fn, value) >= TYPE_F80 ? DIVISION_WEIGHT : 1;
}

/* The cost of one iteration, or zero if the body has loops or calls of its own. */
static uint64_t estimate_cost(Function *child)
{
    const Loops *loops = loops_of(child);
    uint64_t cost = 0;
    for_each (loop, &loops->all) {
        if ((*loop)->parent || loops->is_irreducible)
            return 0;
        /* The other loops only clear partial results. */
        if (*loop != vector_last(&loops->all) && (*loop)->blocks.count <= 2)
            continue;
        for_each (block, &(*loop)->blocks) {
            for_each_instruction (value, child, *block) {
                if (!weight_of(child, value))
                    return 0;
                cost += weight_of(child, value);
            }
        }
    }
    return cost;
}

/* ---- The parent ---- */

static void pack_captures(const Outlining *outlining, Builder *builder, Value record)
{
    Function *fn = outlining->parent;
    for_each (capture, &outlining->plan->captures) {
        Value address = build_offset(builder, record, capture->offset), value = capture->value;
        uint64_t alignment = capture_alignment(fn, capture);
        if (capture->is_copy)
            build_copy(builder, address, value, long_constant(fn, capture_size(fn, capture)),
                       alignment);
        else
            build_store(builder, address,
                        build_convert(builder, OP_ZEXT, stored_type(type_of(fn, value)), value),
                        plain_access(alignment));
    }
}

#define call_runtime(builder, name, result, ...)                                \
    build_named_call(builder, name, result, COUNT_OF(((Value[]){__VA_ARGS__})), \
                     (Value[]){__VA_ARGS__})

/* Returns the region's result, if it has one. `size` is that of all the data. */
static Value start_region(const Outlining *outlining, Builder *builder, Value data, Value size)
{
    Function *fn = outlining->parent;
    Value enter = outlining->plan->enter, body = symbol_address(fn, outlining->child->symbol);
    Value null = integer_constant(fn, TYPE_POINTER, 0),
          alignment = long_constant(fn, outlining->alignment);
    switch (outlining->region.kind) {
    case REGION_PARALLEL_FOR:
        return call_runtime(builder, "__minicc_parallel_for", TYPE_POINTER, body, data,
                            operand(fn, enter, 0),
                            long_constant(fn, estimate_cost(outlining->child)),
                            operand(fn, enter, 1), operand(fn, enter, 2));
    case REGION_PARALLEL:
        return call_runtime(builder, "GOMP_parallel", TYPE_VOID, body, data, operand(fn, enter, 0),
                            integer_constant(fn, TYPE_I32, 0));
    case REGION_TASK:
        return call_runtime(builder, "GOMP_task", TYPE_VOID, body, data, null, size, alignment,
                            build_resize(builder, TYPE_I32, operand(fn, enter, 2), false),
                            operand(fn, enter, 3), operand(fn, enter, 4), operand(fn, enter, 5),
                            null);
    default:
        return call_runtime(builder, "GOMP_taskloop_ull", TYPE_VOID, body, data, null, size,
                            alignment, operand(fn, enter, 2), operand(fn, enter, 3),
                            operand(fn, enter, 4), long_constant(fn, 0), operand(fn, enter, 5),
                            long_constant(fn, 1));
    }
}

/* A task that copies variable-length arrays has data whose size is known only at run time. */
static void start_with_bytes(const Outlining *outlining, Builder *builder)
{
    Function *fn = outlining->parent;
    Value bytes = operand(fn, outlining->plan->enter, 0),
          byte_count = operand(fn, outlining->plan->enter, 1);
    Value size = build_with_constant(builder, OP_ADD, byte_count, outlining->size);
    Value stack = build_instruction(builder, OP_STACK_SAVE, TYPE_POINTER, 0, NULL);
    Value data = build_instruction(builder, OP_ALLOCA, TYPE_POINTER, 1, &size);
    payload_of(fn, data)->slot.alignment = outlining->alignment;
    pack_captures(outlining, builder, data);
    build_copy(builder, build_offset(builder, data, outlining->size), bytes, byte_count, 1);
    start_region(outlining, builder, data, size);
    build_instruction(builder, OP_STACK_RESTORE, TYPE_VOID, 1, &stack);
}

static Value build_start(const Outlining *outlining, Builder *builder)
{
    Function *fn = outlining->parent;
    RegionKind kind = outlining->region.kind;
    if ((kind == REGION_TASK || kind == REGION_TASKLOOP) &&
        !is_zero(fn, operand(fn, outlining->plan->enter, 1))) {
        start_with_bytes(outlining, builder);
        return NO_VALUE;
    }
    if (!outlining->size)
        return start_region(outlining, builder, integer_constant(fn, TYPE_POINTER, 0),
                            long_constant(fn, 0));
    Value record = create_slot(fn, outlining->size, outlining->alignment);
    build_instruction(builder, OP_LIFETIME_START, TYPE_VOID, 1, &record);
    pack_captures(outlining, builder, record);
    Value result = start_region(outlining, builder, record, long_constant(fn, outlining->size));
    build_instruction(builder, OP_LIFETIME_END, TYPE_VOID, 1, &record);
    return result;
}

static void replace_region(const Outlining *outlining)
{
    Function *fn = outlining->parent;
    const Plan *plan = outlining->plan;
    Block *before = block_of(fn, plan->enter);
    remove_terminator(fn, before);
    Builder builder = builder_at_end(fn, before, instruction_of(fn, plan->enter)->origin);
    Value result = build_start(outlining, &builder);
    for_each (block, &plan->blocks)
        delete_block(fn, *block);
    build_jump(&builder, plan->after);
    replace_instruction(fn, plan->exit, result);
    while (is_used(fn, plan->enter))
        delete_instruction(fn, user_of(fn, instruction_of(fn, plan->enter)->first_use));
    delete_instruction(fn, plan->enter);
}

static void remark_outlined(const Outlining *outlining)
{
    const Function *parent = outlining->parent;
    uint32_t pointers = 0, distinct = 0, count = outlining->plan->captures.count;
    for_each (capture, &outlining->plan->captures) {
        pointers += !capture->is_copy && type_of(parent, capture->value) == TYPE_POINTER;
        distinct += capture->is_distinct;
    }
    remark(parent->module, PASS_OUTLINE, outlining->child->symbol->location,
           "outlined a %s of '%s'; it captures %u value%s and %u pointer%s (%u known not to alias)",
           region_info[outlining->region.kind].description, parent->symbol->name->text,
           count - pointers, count - pointers == 1 ? "" : "s", pointers, pointers == 1 ? "" : "s",
           distinct);
}

static void outline_region(Function *parent, Plan *plan)
{
    Outlining outlining = {
        .parent = parent, .plan = plan, .region = region_of(parent, plan->enter)};
    lay_out_record(&outlining);
    outlining.child = create_child(&outlining);
    fill_child(&outlining);
    remark_outlined(&outlining);
    replace_region(&outlining);
    ValueList starts = find_instructions(outlining.child, OP_VA_START);
    for_each (start, &starts)
        error_at(parent->module->context, instruction_of(outlining.child, *start)->origin.location,
                 "'va_start' cannot be used in a %s",
                 region_info[outlining.region.kind].description);
}

static void remove_chunk_markers(Function *fn)
{
    ValueList enters = find_instructions(fn, OP_REGION_ENTER);
    for_each (enter, &enters) {
        if (!stays_in_place(region_of(fn, *enter).kind))
            continue;
        replace_input(fn, *enter, 0, operand(fn, *enter, 1));
        replace_input(fn, *enter, 1, operand(fn, *enter, 2));
        for_each_use (use, fn, *enter)
            delete_instruction(fn, user_of(fn, use));
        delete_instruction(fn, *enter);
    }
}

bool run_outline(Module *module)
{
    bool changed = false;
    /* The list grows by the children, which are visited in their turn. */
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        Function *fn = module->symbols.items[i]->body;
        if (!fn || !fn->has_regions)
            continue;
        remove_chunk_markers(fn);
        PlanList plans = plan_regions(fn);
        for_each (plan, &plans)
            outline_region(fn, plan);
        renumber_blocks(fn);
        changed = true;
    }
    return changed;
}
