/* A function in SSA form, and the ways to read it.
 *
 * A block holds phis, then other instructions, then one terminator. Its edges are stored in the
 * block, not in the terminator, and two edges may join the same two blocks. The entry has no
 * predecessors. Constants, symbols, parameters and slots float outside the blocks.
 *
 * A pointer to an Instruction or a Block stays valid, and a Value is never reused, until the
 * function is compacted between passes. edit.h changes a function; builder.h adds to it. */
#pragma once

#include "middle/ir/instruction.h"

/* One end of an edge: the block at the other end, and the edge's position in that block's list. */
typedef struct Edge {
    Block *block;
    uint32_t index;
} Edge;

/* What the source promises of the loop that a block heads. Whoever makes another block the header
 * moves the hints, and whoever removes the loop clears them. */
typedef enum LoopHint {
    LOOP_INDEPENDENT = 1 << 0, /* no iteration depends on another through memory outside slots */
    LOOP_NO_UNROLL = 1 << 1,
    LOOP_NO_VECTORIZE = 1 << 2,
} LoopHint;

struct Block {
    uint32_t index; /* in `fn->blocks`, for side tables; renumbered between passes */
    Value first, last;
    uint8_t loop_hints;
    bool is_deleted;
    bool is_numbered; /* whether its instructions' `order` is current */
    Vector(Edge) predecessors, successors;

    /* Set if the address is taken. Such a block is entered only by the function's one
     * indirect_jump, so that no edge from that jump is critical. */
    Symbol *label;
    const Name *name; /* only in text IR */
};

typedef Vector(Value) ValueList;
typedef Vector(Block *) BlockList;

/* Analyses of the CFG, computed on demand. Any change of an edge forgets them, though what a pass
 * has already fetched stays readable until the pass ends. */
typedef struct CfgAnalyses {
    const BlockList *order;
    const struct Dominators *dominators;
    struct Loops *loops;
    const struct BlockEstimate *estimates;
} CfgAnalyses;

enum { INSTRUCTIONS_PER_PAGE = 32 };

struct Function {
    Module *module;
    Symbol *symbol;
    const Signature *signature;
    BlockList blocks; /* the entry first, the rest roughly in source order */
    ValueList parameters;
    ValueList slots;         /* unused ones are dropped by compaction */
    Vector(Symbol *) labels; /* each must be defined, even if its block is gone */
    bool calls_returns_twice;
    bool has_regions;
    struct DebugValues *debug; /* under -g */

    uint32_t value_count, deleted_count;
    Vector(Instruction *) pages;
    Vector(UseRecord) uses;
    Map floating_values;              /* by a hash of their contents */
    Vector(const Name *) value_names; /* only in text IR */
    Arena arena;

    CfgAnalyses analyses;
    Arena analysis_arena;
};

/* Gives `symbol` a body with its parameters and an empty entry block, and marks it defined. */
Function *create_function(Module *module, Symbol *symbol, const Signature *signature);

/* Frees the body. Its symbol stays. */
void destroy_function(Function *fn);

/* Memory that lasts until the current pass ends. */
static inline Arena *scratch_of(const Function *fn)
{
    return &fn->module->scratch;
}

static inline Instruction *instruction_of(const Function *fn, Value value)
{
    return &fn->pages.items[value / INSTRUCTIONS_PER_PAGE][value % INSTRUCTIONS_PER_PAGE];
}

static inline Opcode opcode_of(const Function *fn, Value value)
{
    return instruction_of(fn, value)->opcode;
}

static inline Type type_of(const Function *fn, Value value)
{
    return instruction_of(fn, value)->type;
}

static inline Block *block_of(const Function *fn, Value value)
{
    return instruction_of(fn, value)->block;
}

static inline Payload *payload_of(const Function *fn, Value value)
{
    return &instruction_of(fn, value)->payload;
}

/* Whether the instruction has any of `flags`. */
static inline bool has_flag(const Function *fn, Value value, unsigned flags)
{
    return instruction_of(fn, value)->flags & flags;
}

static inline bool is_floating(const Function *fn, Value value)
{
    return opcode_has(opcode_of(fn, value), OPCODE_FLOATING);
}

static inline uint32_t operand_count(const Function *fn, Value value)
{
    return instruction_of(fn, value)->operand_count;
}

static inline Value operand(const Function *fn, Value value, uint32_t index)
{
    return fn->uses.items[instruction_of(fn, value)->operands + index].value;
}

static inline Value used_value(const Function *fn, Use use)
{
    return fn->uses.items[use].value;
}

static inline Value user_of(const Function *fn, Use use)
{
    return fn->uses.items[use].user;
}

/* Which of its user's operands the use is. */
static inline uint32_t operand_index(const Function *fn, Use use)
{
    return use - instruction_of(fn, user_of(fn, use))->operands;
}

/* Where the value must be available: the user's block, or for a phi the matching predecessor. */
static inline Block *block_of_use(const Function *fn, Use use)
{
    const Instruction *user = instruction_of(fn, user_of(fn, use));
    if (user->opcode == OP_PHI)
        return user->block->predecessors.items[use - user->operands].block;
    return user->block;
}

static inline bool is_used(const Function *fn, Value value)
{
    return instruction_of(fn, value)->first_use != NO_USE;
}

static inline bool is_used_once(const Function *fn, Value value)
{
    Use first = instruction_of(fn, value)->first_use;
    return first != NO_USE && fn->uses.items[first].next == NO_USE;
}

/* Constants. */

static inline bool is_constant(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_CONSTANT;
}

/* An integer or pointer constant of at most 64 bits: one that the next two can read. */
static inline bool is_integer_constant(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    return instruction->opcode == OP_CONSTANT &&
           (instruction->type <= TYPE_I64 || instruction->type == TYPE_POINTER);
}

static inline uint64_t unsigned_value(const Function *fn, Value constant)
{
    return payload_of(fn, constant)->bits.low;
}

static inline int64_t signed_value(const Function *fn, Value constant)
{
    return sign_extend(unsigned_value(fn, constant), lane_bits(type_of(fn, constant)));
}

static inline Uint128 constant_bits(const Function *fn, Value constant)
{
    const Payload *payload = payload_of(fn, constant);
    return (Uint128)payload->bits.high << 64 | payload->bits.low;
}

static inline Int128 signed_bits(const Function *fn, Value constant)
{
    unsigned unused = 128 - lane_bits(type_of(fn, constant));
    return (Int128)(constant_bits(fn, constant) << unused) >> unused;
}

/* Whether `value` is a constant with all bits clear. */
static inline bool is_zero(const Function *fn, Value value)
{
    return is_constant(fn, value) && constant_bits(fn, value) == 0;
}

/* Whether `value` is an `opcode` whose second operand is a constant. */
static inline bool is_by_constant(const Function *fn, Value value, Opcode opcode)
{
    return opcode_of(fn, value) == opcode && is_constant(fn, operand(fn, value, 1));
}

/* What an integer comparison tests, give or take a constant or a mask. Else NO_VALUE. */
static inline Value compared_value(const Function *fn, Value test)
{
    if (!is_integer_comparison(opcode_of(fn, test)))
        return NO_VALUE;
    Value value = operand(fn, test, 0);
    bool is_adjusted = is_by_constant(fn, value, OP_ADD) || is_by_constant(fn, value, OP_AND);
    return is_adjusted ? operand(fn, value, 0) : value;
}

/* Whether `value` is a gep without an index. */
static inline bool is_fixed_offset(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_GEP && operand_count(fn, value) == 1;
}

/* Blocks. */

static inline Block *entry_block(const Function *fn)
{
    return fn->blocks.items[0];
}

static inline Block *successor(const Block *block, uint32_t index)
{
    return block->successors.items[index].block;
}

static inline Block *predecessor(const Block *block, uint32_t index)
{
    return block->predecessors.items[index].block;
}

/* The position of the first edge from `from` among `block`'s predecessors. There must be one. */
uint32_t predecessor_index(const Block *block, const Block *from);

/* The operand of `phi` that arrives from `from`. */
static inline Value phi_operand_from(const Function *fn, Value phi, const Block *from)
{
    return operand(fn, phi, predecessor_index(block_of(fn, phi), from));
}

/* Whether two predecessors of `target`, given by position, bring each of its phis the same. */
bool carry_same_values(const Function *fn, const Block *target, uint32_t first, uint32_t second);

/* The index of the successor that a branch or switch takes for a constant operand. */
uint32_t taken_successor(const Function *fn, Value terminator, Value constant);

/* The first instruction of `block` that is no phi. */
Value first_after_phis(const Function *fn, const Block *block);

/* The instruction that runs just before `value` on every path; NO_VALUE at a join or the entry. */
static inline Value previous_on_only_path(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    if (instruction->previous || instruction->block->predecessors.count != 1)
        return instruction->previous;
    return predecessor(instruction->block, 0)->last;
}

/* For two instructions of one block. */
bool comes_before(const Function *fn, Value first, Value second);

/* Effects. */

/* Whether `value` is an `opcode` that is not volatile. */
static inline bool is_nonvolatile(const Function *fn, Value value, Opcode opcode)
{
    return opcode_of(fn, value) == opcode && !has_flag(fn, value, FLAG_VOLATILE);
}

/* The symbol that a call names directly, or null. */
Symbol *direct_callee(const Function *fn, Value call);

/* Whether the instruction calls its own function, with arguments that match. */
bool is_recursive_call(const Function *fn, Value value);

bool may_read_memory(const Function *fn, Value value);
bool may_write_memory(const Function *fn, Value value);

/* Whether the instruction may be deleted once it is unused. */
bool is_removable(const Function *fn, Value value);

static inline bool is_dead(const Function *fn, Value value)
{
    return !is_used(fn, value) && is_removable(fn, value);
}

/* Whether it is pure and cannot trap, so that it may run where it did not before. */
bool is_speculatable(const Function *fn, Value value);

/* Loops over the IR. `break` and `continue` work in all of them. */

static inline Block *next_live_block(const Function *fn, uint32_t index)
{
    for (; index < fn->blocks.count; index++)
        if (!fn->blocks.items[index]->is_deleted)
            return fn->blocks.items[index];
    return NULL;
}

/* In the order of their creation: floating and deleted ones too, and those added meanwhile. */
#define for_each_value(value, fn) \
    for (Value value = NO_VALUE + 1; value < (fn)->value_count; value++)

/* Visits blocks that are added meanwhile, too. */
#define for_each_block(block, fn) \
    for (Block *block = entry_block(fn); block; block = next_live_block(fn, block->index + 1))

/* The body may delete or move the current instruction, but not the following one. What it inserts
 * next to the current one is not visited. */
#define for_each_instruction(value, fn, block)        \
    for (Value value = (block)->first, value##_next_; \
         value && (value##_next_ = instruction_of(fn, value)->next, true); value = value##_next_)

#define for_each_instruction_reversed(value, fn, block)                        \
    for (Value value = (block)->last, value##_next_;                           \
         value && (value##_next_ = instruction_of(fn, value)->previous, true); \
         value = value##_next_)

#define for_each_phi(phi, fn, block)                                                          \
    for (Value phi = (block)->first, phi##_next_;                                             \
         opcode_of(fn, phi) == OP_PHI && (phi##_next_ = instruction_of(fn, phi)->next, true); \
         phi = phi##_next_)

/* The body may redirect the current use, but no other use of the same value. */
#define for_each_use(use, fn, value)                                  \
    for (Use use = instruction_of(fn, value)->first_use, use##_next_; \
         use && (use##_next_ = (fn)->uses.items[use].next, true); use = use##_next_)

/* A bounded search, for an optimization that can be missed: the users of a few of its uses. */
enum { FEW_USES = 16 };
#define for_a_few_users(user, fn, value)                                                       \
    for (Value user##_use_ = instruction_of(fn, value)->first_use, user##_count_ = 0, user;    \
         user##_use_ && user##_count_++ < FEW_USES && (user = user_of(fn, user##_use_), true); \
         user##_use_ = (fn)->uses.items[user##_use_].next)

/* `input` is each operand's Value in turn. */
#define for_each_operand(input, fn, value)                                            \
    for (Value input##_use_ = instruction_of(fn, value)->operands,                    \
               input##_end_ = input##_use_ + operand_count(fn, value), input;         \
         input##_use_ < input##_end_ && (input = used_value(fn, input##_use_), true); \
         input##_use_++)
