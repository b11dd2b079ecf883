/* Reassociation: regroup a chain of one associative operation so that what is known early is
 * combined first. Invariants then leave the loop together, constants fold, and a running total
 * waits for one operation in each round instead of the whole chain.
 *
 *     s = ((s + a) + k) + n    =>    s = s + ((k + n) + a)        where k and n are invariant
 *
 * Regrouping loses no-wrap flags, so chains that feed an index or a test stay. Keeps the CFG. */
#include "middle/analysis/loops.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"

enum { MAX_TERMS = 16 };

/* The order in which terms are combined. */
typedef enum Rank { RANK_INVARIANT, RANK_VARYING, RANK_CARRIED, RANK_COUNT } Rank;

typedef struct Chain {
    Function *fn;
    Value root;
    uint32_t count;
    Value terms[MAX_TERMS];
} Chain;

static bool can_regroup(const Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_FADD || opcode == OP_FMUL)
        return has_flag(fn, value, FLAG_REASSOCIATE);
    return opcode_has(opcode, OPCODE_ASSOCIATES) && type_of(fn, value) != TYPE_I1;
}

static bool is_link(const Function *fn, Value value, Value user)
{
    return opcode_of(fn, value) == opcode_of(fn, user) && is_used_once(fn, value) &&
           block_of(fn, value) == block_of(fn, user) && can_regroup(fn, value) &&
           can_regroup(fn, user);
}

/* Returns false if there are too many terms. */
static bool collect_terms(Chain *chain, Value value, uint32_t depth)
{
    for_each_operand (input, chain->fn, value) {
        if (depth == MAX_TERMS || chain->count == MAX_TERMS)
            return false;
        if (!is_link(chain->fn, input, value))
            chain->terms[chain->count++] = input;
        else if (!collect_terms(chain, input, depth + 1))
            return false;
    }
    return true;
}

static bool needs_flags(const Function *fn, Value root)
{
    if (!has_flag(fn, root, FLAGS_NO_WRAP))
        return false;
    for_each_use (use, fn, root) {
        Opcode user = opcode_of(fn, user_of(fn, use));
        if (extends_integer(user) || user == OP_GEP || user == OP_MUL || user == OP_SHL ||
            is_comparison(user))
            return true;
    }
    return false;
}

static Rank rank_of(const Chain *chain, Value term)
{
    Function *fn = chain->fn;
    const Loop *loop = loop_of(loops_of(fn), block_of(fn, chain->root));
    if (is_constant(fn, term) || (loop && !loop_defines(fn, loops_of(fn), loop, term)))
        return RANK_INVARIANT;
    if (loop && opcode_of(fn, term) == OP_PHI && block_of(fn, term) == loop->header)
        for_each_operand (input, fn, term)
            if (input == chain->root)
                return RANK_CARRIED;
    return RANK_VARYING;
}

static bool is_direct_operand(const Chain *chain, Value term)
{
    return operand(chain->fn, chain->root, 0) == term || operand(chain->fn, chain->root, 1) == term;
}

/* Whether invariants are apart, or a carried term is buried. */
static bool is_worth_regrouping(const Chain *chain)
{
    const Function *fn = chain->fn;
    uint32_t invariants = 0;
    for (uint32_t index = 0; index < chain->count; index++) {
        Rank rank = rank_of(chain, chain->terms[index]);
        if (rank == RANK_CARRIED && !is_direct_operand(chain, chain->terms[index]) &&
            is_used_once(fn, chain->terms[index]))
            return true;
        invariants += rank == RANK_INVARIANT;
    }
    return invariants >= 2 && invariants < chain->count;
}

/* Combines two values as early in the root's block as both are there, which keeps lives short. */
static Value combine(const Chain *chain, Value total, Value term)
{
    Function *fn = chain->fn;
    if (!total)
        return term;
    Block *block = block_of(fn, chain->root);
    Value later = block_of(fn, total) == block ? total : NO_VALUE;
    if (block_of(fn, term) == block && (!later || comes_before(fn, later, term)))
        later = term;
    Builder builder =
        later ? builder_after(fn, later) : builder_before(fn, first_after_phis(fn, block));
    builder.origin = instruction_of(fn, chain->root)->origin;
    Value result = build_binary(&builder, opcode_of(fn, chain->root), total, term);
    return folded(fn,
                  with_flags(fn, result, instruction_of(fn, chain->root)->flags & ~FLAGS_NO_WRAP));
}

static bool regroup(Function *fn, Value root)
{
    if (!can_regroup(fn, root) || !is_used(fn, root) ||
        is_link(fn, root, user_of(fn, instruction_of(fn, root)->first_use)))
        return false;
    Chain chain = {.fn = fn, .root = root};
    if (!collect_terms(&chain, root, 0) || chain.count < 3 || needs_flags(fn, root) ||
        !is_worth_regrouping(&chain))
        return false;
    Value constant = NO_VALUE, total = NO_VALUE;
    for (uint32_t index = 0; index < chain.count; index++)
        if (is_constant(fn, chain.terms[index]))
            constant = combine(&chain, constant, chain.terms[index]);
    for (Rank rank = 0; rank < RANK_COUNT; rank++) {
        for (uint32_t index = 0; index < chain.count; index++)
            if (!is_constant(fn, chain.terms[index]) && rank_of(&chain, chain.terms[index]) == rank)
                total = combine(&chain, total, chain.terms[index]);
        if (total && constant) {
            total = combine(&chain, total, constant);
            constant = NO_VALUE;
        }
    }
    replace_and_prune(fn, root, total);
    return true;
}

bool run_reassociate(Function *fn)
{
    bool changed = false;
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            changed |= regroup(fn, value);
    return changed;
}
