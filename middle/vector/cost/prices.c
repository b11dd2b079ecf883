/* Prices the vector loop after it is built, so that model and code cannot disagree. Scalar
 * arithmetic on addresses is left out on both sides: it folds into the accesses. */
#include "middle/vector/cost/cost.h"

#include "middle/legalize/vectors.h"

enum {
    LOOP_OVERHEAD = 2,
    EXTRACT_COST = 2,
    MASKED_LOAD_COST = 2,
    MASKED_STORE_COST = 4,
    BRANCH_COST = 3,            /* with its share of mispredictions */
    CONSTANT_DIVISION_COST = 3, /* it will be a multiplication */
    ORDERED_SUM_COST = 3,       /* the latency of an addition, which nothing hides */
};

static unsigned count_registers(const Plan *plan, Value value)
{
    return (type_size(type_of(plan->fn, value)) - 1) / plan->target->vector_size + 1;
}

/* Whether a shuffle only joins whole registers, or takes some out of a vector. */
static bool regroups_registers(const Plan *plan, Value shuffle)
{
    const Function *fn = plan->fn;
    Type type = type_of(fn, shuffle);
    const uint8_t *lanes = payload_of(fn, shuffle)->lanes;
    for (unsigned lane = 1; lane < lane_count(type); lane++)
        if (lanes[lane] != lanes[0] + lane)
            return false;
    return lanes[0] % lane_count(type) == 0 &&
           MIN(type_size(type), type_size(type_of(fn, operand(fn, shuffle, 0)))) >=
               plan->target->vector_size;
}

static unsigned operation_cost(const Plan *plan, Value value)
{
    const Function *fn = plan->fn;
    const Target *target = plan->target;
    Opcode opcode = opcode_of(fn, value);
    switch (opcode) {
    case OP_PHI:
    case OP_JUMP:
    case OP_GEP:
    case OP_BITCAST: return 0;
    case OP_BRANCH:
    case OP_SPLAT: return 1;
    case OP_EXTRACT: return EXTRACT_COST;
    case OP_VECTOR: return operand_count(fn, value) - 1;
    case OP_LOAD:
    case OP_SUM_DIFFERENCES:
    case OP_SUM_PRODUCTS: return count_registers(plan, value);
    case OP_STORE: return count_registers(plan, operand(fn, value, 1));
    case OP_ANY_LANE: return count_registers(plan, operand(fn, value, 0)) + 1;
    case OP_MASKED_LOAD: return MASKED_LOAD_COST * count_registers(plan, value);
    case OP_MASKED_STORE: return MASKED_STORE_COST * count_registers(plan, operand(fn, value, 1));
    default: break;
    }
    if (opcode == OP_SHUFFLE && regroups_registers(plan, value))
        return 0;
    if (!operand_count(fn, value))
        return 1;
    VectorOperation operation = vector_operation_of(fn, value);
    if (is_vector(operation.type))
        return vector_operation_cost(target, opcode, operation.type, operation.from);
    if (opcode >= OP_SEXT && opcode <= OP_TRUNC)
        return 0;
    if (opcode >= OP_SDIV && opcode <= OP_UREM && is_constant(fn, operand(fn, value, 1)))
        return CONSTANT_DIVISION_COST;
    return MAX(target->operation_cost(target, opcode, operation.type, operation.from), 1);
}

static unsigned ordered_sum_cost(const Plan *plan)
{
    unsigned cost = 0;
    for_each (carried, &plan->carried)
        cost += carried->kind == CARRY_ORDERED ? ORDERED_SUM_COST : 0;
    return cost;
}

unsigned scalar_cost(const Plan *plan)
{
    const Function *fn = plan->fn;
    unsigned cost = LOOP_OVERHEAD + ordered_sum_cost(plan);
    for_each_in_loop (value, fn, plan->loop) {
        const ValuePlan *known = plan_of(plan, value);
        unsigned depth = loop_depth(plan->loops, block_of(fn, value)) - plan->loop->depth;
        bool is_varying_branch = opcode_of(fn, value) == OP_BRANCH && known->is_varying;
        if (known->is_needed)
            cost += (is_varying_branch ? BRANCH_COST : operation_cost(plan, value))
                    << depth * INNER_LOOP_WEIGHT;
    }
    return cost;
}

static bool is_address_arithmetic(const Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    return type_of(fn, value) == TYPE_I64 &&
           (opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL || opcode == OP_SHL);
}

unsigned emitted_cost(Emitter *emitter, uint32_t first_block, uint32_t end_block)
{
    Function *fn = emitter->fn;
    unsigned cost = 0;
    for (uint32_t index = end_block; index-- > first_block;) {
        unsigned weight = map_get(&emitter->weights, index).number;
        for_each_instruction_reversed (value, fn, fn->blocks.items[index]) {
            if (!is_used(fn, value) && is_removable(fn, value))
                delete_instruction(fn, value);
            else if (!is_address_arithmetic(fn, value))
                cost += operation_cost(emitter->plan, value) << weight;
        }
    }
    return LOOP_OVERHEAD + ordered_sum_cost(emitter->plan) * emitter->lanes + (cost >> BODY_WEIGHT);
}
