/* Lowering what parallel constructs leave behind: see frontend/parallel/primitive.h. */
#include "frontend/lower/primitive.h"

#include "frontend/lower/atomic.h"
#include "frontend/lower/block.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/scope.h"
#include "frontend/lower/statement.h"
#include "frontend/lower/types.h"
#include "frontend/parallel/primitive.h"

static void store_variable(Lowering *lowering, const Declaration *variable, RValue value)
{
    store_plainly(lowering, variable_lvalue(lowering, variable), value);
}

static void relax_step(Function *fn, Value step)
{
    Instruction *instruction = instruction_of(fn, step);
    Opcode opcode = instruction->opcode;
    if (opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL)
        instruction->flags &= ~FLAGS_NO_WRAP;
    else if ((opcode >= OP_FADD && opcode <= OP_FMUL) || opcode == OP_FLT || opcode == OP_FLE)
        instruction->flags |= FLAG_REASSOCIATE;
}

RValue relax_reduction_step(Lowering *lowering, const Expression *expression, RValue result)
{
    /* The parts of a complex product are not single steps. */
    if (expression->is_reduction_step && !result.imaginary)
        relax_step(lowering->fn, result.value);
    return result;
}

/* Also starts a block after a body that control cannot leave. */
static void lower_body(Lowering *lowering, const Statement *statement)
{
    lower_statement(lowering, statement->body);
    ensure_block(lowering);
    set_location(lowering, statement->location);
}

/* A pointer can lead the region to any variable whose address is taken, named there or not. */
static void add_shared_slots(Lowering *lowering, const Scope *scope, ValueList *operands)
{
    for (; scope; scope = scope->parent) {
        for_each (variable, &scope->variables) {
            bool is_shared = (*variable)->storage == STORAGE_AUTOMATIC &&
                             (*variable)->is_address_taken &&
                             !(*variable)->type->is_variable_length;
            if (is_shared && lowering->locals[(*variable)->index].slot)
                vector_push(lowering->arena, operands, lowering->locals[(*variable)->index].slot);
        }
    }
}

static void lower_optional_body(Lowering *lowering, const Statement *statement, Value condition)
{
    Block *body = create_block(lowering->fn), *end = create_block(lowering->fn);
    branch_to(lowering, condition, body, end);
    start_block(lowering, body);
    lower_body(lowering, statement);
    start_block(lowering, end);
}

static void lower_region(Lowering *lowering, const Statement *statement, ValueList *operands)
{
    const Primitive *primitive = statement->primitive;
    Function *fn = lowering->fn;
    Builder *builder = &lowering->builder;
    if (!stays_in_place(primitive->region.kind))
        add_shared_slots(lowering, statement->scope, operands);
    Value enter =
        build_instruction(builder, OP_REGION_ENTER, TYPE_POINTER, operands->count, operands->items);
    payload_of(fn, enter)->region = primitive->region;
    fn->has_regions = true;

    uint32_t count = primitive->variables.count;
    Value *inputs = arena_array(lowering->arena, Value, count);
    for (uint32_t i = 0; i < count; i++)
        inputs[i] = build_indexed(builder, OP_RESULT,
                                  lower_type(primitive->variables.items[i]->type), enter, i);
    for (uint32_t i = 0; i < count; i++)
        store_variable(lowering, primitive->variables.items[i], scalar_value(inputs[i]));
    if (stays_in_place(primitive->region.kind))
        lower_body(lowering, statement);
    else
        lower_optional_body(lowering, statement, emit_with(lowering, OP_NE, enter, 0));

    Value exit = build_instruction(builder, OP_REGION_EXIT,
                                   primitive->result ? TYPE_POINTER : TYPE_VOID, 1, &enter);
    if (primitive->result)
        store_variable(lowering, primitive->result, scalar_value(exit));
}

static void lower_placement(Lowering *lowering, const Statement *statement, Value address)
{
    const Declaration *variable = statement->primitive->variables.items[0];
    Value previous = rebind_variable(lowering, variable, address);
    lower_body(lowering, statement);
    rebind_variable(lowering, variable, previous);
}

static void lower_allocation(Lowering *lowering, const Statement *statement, Value size)
{
    Builder *builder = &lowering->builder;
    Value stack = build_instruction(builder, OP_STACK_SAVE, TYPE_POINTER, 0, NULL);
    uint32_t alignment = declaration_alignment(statement->primitive->variables.items[0]);
    lower_placement(lowering, statement, allocate_on_stack(lowering, size, alignment));
    build_instruction(builder, OP_STACK_RESTORE, TYPE_VOID, 1, &stack);
}

static void lower_hinted_loop(Lowering *lowering, const Statement *statement)
{
    /* The loop starts with straight code, so the first block that it makes is its header. */
    uint32_t header = lowering->fn->blocks.count;
    lower_body(lowering, statement);
    lowering->fn->blocks.items[header]->loop_hints |= statement->primitive->loop_hints;
}

static void lower_atomic_update(Lowering *lowering, const Statement *statement, LValue object)
{
    const Primitive *primitive = statement->primitive;
    AtomicUpdate update = begin_atomic_update(lowering, object);
    update.retry->loop_hints = LOOP_NO_VECTORIZE | LOOP_NO_UNROLL;
    store_variable(lowering, primitive->result, update.old);
    lower_body(lowering, statement);
    RValue value = load_plainly(lowering, variable_lvalue(lowering, primitive->result));
    end_atomic_update(lowering, &update, value, primitive->ordering);
}

static void lower_atomic_access(Lowering *lowering, const Statement *statement,
                                const Value *operands)
{
    const Primitive *primitive = statement->primitive;
    Ordering ordering = primitive->ordering;
    LValue object = lvalue_at(lowering, operands[0], primitive->arguments.items[0]->type->base);
    if (primitive->kind == PRIMITIVE_ATOMIC_UPDATE) {
        lower_atomic_update(lowering, statement, object);
        return;
    }
    if (primitive->kind == PRIMITIVE_ATOMIC_LOAD)
        store_variable(
            lowering, primitive->result,
            load_atomically(lowering, object,
                            ordering == ORDER_ACQUIRE_RELEASE ? ORDER_ACQUIRE : ordering));
    else if (primitive->kind == PRIMITIVE_ATOMIC_ADD)
        store_variable(lowering, primitive->result,
                       scalar_value(add_atomically(lowering, object, operands[1], ordering)));
    else if (primitive->result)
        store_variable(lowering, primitive->result,
                       exchange_atomically(lowering, object, scalar_value(operands[1]), ordering));
    else
        store_atomically(lowering, object, scalar_value(operands[1]),
                         ordering == ORDER_ACQUIRE_RELEASE ? ORDER_RELEASE : ordering);
    lower_body(lowering, statement);
}

void lower_primitive(Lowering *lowering, const Statement *statement)
{
    const Primitive *primitive = statement->primitive;
    ValueList operands = {0};
    for_each (argument, &primitive->arguments)
        vector_push(lowering->arena, &operands, lower_scalar(lowering, *argument));
    set_location(lowering, statement->location);
    switch (primitive->kind) {
    case PRIMITIVE_REGION: lower_region(lowering, statement, &operands); break;
    case PRIMITIVE_PLACEMENT: lower_placement(lowering, statement, operands.items[0]); break;
    case PRIMITIVE_ALLOCATION: lower_allocation(lowering, statement, operands.items[0]); break;
    case PRIMITIVE_HINTS: lower_hinted_loop(lowering, statement); break;
    case PRIMITIVE_FENCE: emit_fence(lowering, primitive->ordering); break;
    default: lower_atomic_access(lowering, statement, operands.items);
    }
}
