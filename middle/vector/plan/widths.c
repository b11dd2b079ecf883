/* Chooses the type of each varying value's lanes.
 *
 * C promotes bytes to int, which would leave a quarter of the lanes. So an operation whose range
 * allows it is done in a narrower type, though in none narrower than its operands have already.
 * Pointers become 64-bit integers. A condition is a mask as wide as what it compares. */
#include "middle/vector/plan.h"

enum { ALL_BITS = 64 };

/* How an operation reads its operands. */
typedef enum Reading {
    READS_LOW_BITS,
    READS_SIGNED,
    READS_UNSIGNED,
    READS_EITHER,
    READS_WHOLE
} Reading;

static bool is_shift(Opcode opcode)
{
    return opcode >= OP_SHL && opcode <= OP_ASHR;
}

static Reading reading_of(Opcode opcode)
{
    switch (opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SHL:
    case OP_SELECT:
    case OP_SEXT:
    case OP_ZEXT:
    case OP_TRUNC: return READS_LOW_BITS;
    case OP_ASHR:
    case OP_SMIN:
    case OP_SMAX:
    case OP_SDIV:
    case OP_SLT ... OP_SLE: return READS_SIGNED;
    case OP_LSHR:
    case OP_UMIN:
    case OP_UMAX:
    case OP_UDIV:
    case OP_ULT ... OP_ULE: return READS_UNSIGNED;
    case OP_EQ:
    case OP_NE: return READS_EITHER;
    default: return READS_WHOLE;
    }
}

Range range_in_lanes(const Plan *plan, Value value)
{
    const Function *fn = plan->fn;
    Type type = type_of(fn, value);
    if (!is_word(type))
        return full_range(TYPE_I64);
    const ValuePlan *known = plan_of(plan, value);
    return known && known->lane ? known->range : range_from_bits(type, known_bits(fn, value));
}

static Range find_range(const Plan *plan, Value value)
{
    const Function *fn = plan->fn;
    Opcode opcode = opcode_of(fn, value);
    if (!is_word(type_of(fn, value)) || reading_of(opcode) == READS_WHOLE ||
        is_comparison(opcode) || plan_of(plan, value)->role != ROLE_PLAIN)
        return range_in_lanes(plan, value);
    if (opcode == OP_SELECT)
        return unite_ranges(range_in_lanes(plan, operand(fn, value, 1)),
                            range_in_lanes(plan, operand(fn, value, 2)));
    return range_of_result(fn, value, range_in_lanes(plan, operand(fn, value, 0)),
                           range_in_lanes(plan, operand(fn, value, operand_count(fn, value) - 1)));
}

static bool fits(Range range, Type lane, bool is_signed)
{
    if (is_signed)
        return fits_signed(range.signed_low, lane_bits(lane)) &&
               fits_signed(range.signed_high, lane_bits(lane));
    return range.high <= type_mask(lane);
}

static bool operands_fit(const Plan *plan, Value value, Type lane, bool is_signed)
{
    for_each_operand (input, plan->fn, value)
        if (!fits(range_in_lanes(plan, input), lane, is_signed))
            return false;
    return true;
}

/* How many low bits of its operands decide those of the instruction that are used. */
static unsigned bits_read_by(const Plan *plan, Value value)
{
    const Function *fn = plan->fn;
    const ValuePlan *known = plan_of(plan, value);
    Opcode opcode = opcode_of(fn, value);
    if (known->role != ROLE_PLAIN || (is_shift(opcode) && !is_constant(fn, operand(fn, value, 1))))
        return ALL_BITS;
    if (opcode == OP_LSHR || opcode == OP_ASHR)
        return known->used_bits + MIN(unsigned_value(fn, operand(fn, value, 1)), ALL_BITS);
    return reading_of(opcode) == READS_LOW_BITS ? known->used_bits : ALL_BITS;
}

/* Users come after their operands, but for phis, which read all bits. */
static void find_used_bits(Plan *plan)
{
    const Function *fn = plan->fn;
    for_each_reversed (block, &plan->loop->blocks) {
        for_each_instruction_reversed (value, fn, *block) {
            unsigned bits = 0;
            for_each_use (use, fn, value) {
                const ValuePlan *user = plan_of(plan, user_of(fn, use));
                bits = MAX(bits, user && user->is_needed ? bits_read_by(plan, user_of(fn, use))
                                                         : ALL_BITS);
            }
            plan_of(plan, value)->used_bits = MIN(bits, lane_bits(type_of(fn, value)));
        }
    }
}

/* What does the same to numbers that are not negative, or OP_DELETED. */
static Opcode unsigned_twin(Opcode opcode)
{
    if (opcode == OP_SMIN || opcode == OP_SMAX)
        return opcode + (OP_UMIN - OP_SMIN);
    return opcode >= OP_SLT && opcode <= OP_SLE ? opcode + (OP_ULT - OP_SLT) : OP_DELETED;
}

/* Bytes up to 255 fit in 8-bit lanes only if they are compared as unsigned. */
static Opcode opcode_in(const Plan *plan, Value value, Type lane)
{
    const Function *fn = plan->fn;
    Opcode opcode = opcode_of(fn, value);
    bool needs_twin = unsigned_twin(opcode) && lane < type_of(fn, operand(fn, value, 0)) &&
                      !operands_fit(plan, value, lane, true);
    return needs_twin ? unsigned_twin(opcode) : opcode;
}

/* Whether lanes of a narrower type give all the bits that are used. Targets neither shift nor
 * multiply bytes. */
static bool can_compute_in(const Plan *plan, Value value, Type lane)
{
    const Function *fn = plan->fn;
    Opcode opcode = opcode_in(plan, value, lane);
    Range result = plan_of(plan, value)->range;
    if (lane == TYPE_I8 &&
        (is_shift(opcode) || opcode == OP_MUL || opcode == OP_SDIV || opcode == OP_UDIV))
        return false;
    if (is_shift(opcode) && range_in_lanes(plan, operand(fn, value, 1)).high >= lane_bits(lane))
        return false;
    if (bits_read_by(plan, value) <= lane_bits(lane) &&
        (reading_of(opcode) == READS_LOW_BITS || is_shift(opcode)))
        return true;
    if (!is_comparison(opcode) && !fits(result, lane, false) && !fits(result, lane, true))
        return false;
    switch (reading_of(opcode)) {
    case READS_LOW_BITS: return true;
    case READS_SIGNED:
        return operands_fit(plan, value, lane, true) &&
               (is_comparison(opcode) || fits(result, lane, true));
    case READS_UNSIGNED:
        return operands_fit(plan, value, lane, false) &&
               (is_comparison(opcode) || fits(result, lane, false));
    case READS_EITHER:
        return operands_fit(plan, value, lane, true) || operands_fit(plan, value, lane, false);
    default: return false;
    }
}

/* The widest lanes among the varying operands. A select's condition does not count, unless it
 * chooses between conditions. */
static Type widest_operand(const Plan *plan, Value value)
{
    const Function *fn = plan->fn;
    bool is_select = opcode_of(fn, value) == OP_SELECT;
    bool reads_conditions = type_of(fn, operand(fn, value, is_select)) == TYPE_I1 ||
                            (type_of(fn, value) == TYPE_I1 && !is_comparison(opcode_of(fn, value)));
    Type widest = TYPE_I8;
    for_each_operand (input, fn, value)
        if (is_varying(plan, input) && (type_of(fn, input) == TYPE_I1) == reads_conditions)
            widest = MAX(widest, plan_of(plan, input)->lane);
    return widest;
}

static Type choose_lane(const Plan *plan, Value value)
{
    const Function *fn = plan->fn;
    Opcode opcode = opcode_of(fn, value);
    Type whole = type_of(fn, is_comparison(opcode) ? operand(fn, value, 0) : value);
    bool has_unplanned_operand =
        opcode == OP_PHI && is_loop_header(plan->loops, block_of(fn, value));
    if (whole == TYPE_I1)
        return has_unplanned_operand ? TYPE_I32 : widest_operand(plan, value);
    if (!is_word(whole))
        return whole == TYPE_POINTER || is_comparison(opcode) ? integer_of_size(type_size(whole))
                                                              : whole;
    if (plan_of(plan, value)->role != ROLE_PLAIN)
        return whole;
    Type lane = widest_operand(plan, value);
    while (lane < whole && !can_compute_in(plan, value, lane))
        lane++;
    return MIN(lane, whole);
}

static void find_extreme_widths(Plan *plan)
{
    const Function *fn = plan->fn;
    plan->widest = 1;
    plan->narrowest = POINTER_SIZE;
    for_each_in_loop (value, fn, plan->loop) {
        const ValuePlan *known = plan_of(plan, value);
        bool is_store = opcode_of(fn, value) == OP_STORE;
        bool is_whole_vector = is_store ? known->is_varying : known->lane && !known->is_packed;
        if (!is_whole_vector)
            continue;
        unsigned size = type_size(is_store ? type_of(fn, operand(fn, value, 1)) : known->lane);
        if (type_of(fn, value) != TYPE_I1)
            plan->widest = MAX(plan->widest, size);
        if (known->spread == SPREAD_CONSECUTIVE || known->spread == SPREAD_INTERLEAVED)
            plan->narrowest = MIN(plan->narrowest, size);
    }
    plan->narrowest = MIN(plan->narrowest, plan->widest);
}

void plan_widths(Plan *plan)
{
    const Function *fn = plan->fn;
    find_used_bits(plan);
    for_each_in_loop (value, fn, plan->loop) {
        ValuePlan *known = plan_of(plan, value);
        if (!known->is_varying || !known->is_needed || type_of(fn, value) == TYPE_VOID)
            continue;
        known->range = find_range(plan, value);
        known->lane = choose_lane(plan, value);
        known->opcode = opcode_in(plan, value, known->lane);
        known->is_signed = type_of(fn, value) == TYPE_I1 || !is_word(known->lane) ||
                           !fits(known->range, known->lane, false);
    }
    plan_packing(plan);
    find_extreme_widths(plan);
}
