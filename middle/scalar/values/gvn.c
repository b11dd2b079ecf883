/* Value numbering: reuse a dominating instruction that computes the same thing.
 *
 *     a = add x, y ... b = add y, x    =>    b is a
 *
 * One walk of the dominator tree folds each instruction, looks it up, replaces loads by what is
 * known to be in memory, and cuts the edges that constants rule out. Each of these feeds the
 * others further down. */
#include "middle/analysis/dominators.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"
#include "middle/scalar/memory/loads.h"

enum {
    MAX_PROBES = 32,
    MAX_CALL_DISTANCE = 64, /* instructions between two calls that read the same memory */
    /* A load that reads through a copy becomes a load of its source, which may be known too. */
    MAX_FORWARDED_COPIES = 4,
};

/* With the tag, a search need not fetch the instructions that it passes. */
typedef struct Entry {
    Value value;
    uint32_t tag; /* the high half of the hash */
} Entry;

typedef struct Numbering {
    Function *fn;
    const Dominators *tree;
    Aliases aliases;
    Entry *table; /* by hash; a newcomer evicts its like, if that is out of scope */
    uint32_t mask;
    bool changed;
} Numbering;

static bool can_be_numbered(const Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_CALL)
        return type_of(fn, value) && is_removable(fn, value) && !may_read_memory(fn, value);
    /* Another thread has thread-local objects of its own. */
    if (opcode == OP_THREAD_ADDRESS)
        return !fn->has_regions;
    return opcode == OP_PHI || opcode_has(opcode, OPCODE_PURE);
}

/* Equal for an operation and its commuted form. */
static uint64_t hash_instruction(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    Opcode opcode = instruction->opcode;
    uint64_t hash = (is_comparison(opcode) ? OP_EQ : opcode) << 8 | instruction->type;
    if (opcode == OP_GEP)
        hash += (uint64_t)instruction->payload.gep.offset << 16;
    if (opcode == OP_PHI)
        hash += (uint64_t)instruction->block->index << 16;
    for_each_operand (input, fn, value)
        hash += hash_combine(0, input);
    return hash_combine(0, hash);
}

static bool have_same_payload(const Instruction *a, const Instruction *b)
{
    if (a->opcode == OP_SHUFFLE)
        return memcmp(a->payload.lanes, b->payload.lanes, lane_count(a->type)) == 0;
    if (a->opcode == OP_PHI)
        return a->block == b->block;
    return a->opcode == OP_CALL || payloads_equal(&a->payload, &b->payload);
}

static bool compute_the_same(const Function *fn, Value first, Value second)
{
    const Instruction *a = instruction_of(fn, first), *b = instruction_of(fn, second);
    if (a->type != b->type || a->operand_count != b->operand_count)
        return false;
    if (a->operand_count == 2 && operand(fn, first, 0) == operand(fn, second, 1) &&
        operand(fn, first, 1) == operand(fn, second, 0) && commuted_opcode(a->opcode) == b->opcode)
        return true;
    for (uint32_t index = 0; index < a->operand_count; index++)
        if (operand(fn, first, index) != operand(fn, second, index))
            return false;
    return a->opcode == b->opcode && have_same_payload(a, b);
}

/* The earlier twin of `value`. If there is none, enters it in the table and returns NO_VALUE. */
static Value find_or_add(Numbering *numbering, Value value)
{
    const Function *fn = numbering->fn;
    uint64_t hash = hash_instruction(fn, value);
    Entry newcomer = {value, hash >> 32}, *vacancy = NULL;
    for (int probe = 0; probe < MAX_PROBES; probe++) {
        Entry *entry = &numbering->table[(hash + probe) & numbering->mask];
        if (entry->value && entry->tag != newcomer.tag)
            continue;
        const Block *block = block_of(fn, entry->value);
        if (block && dominates(numbering->tree, block, block_of(fn, value))) {
            if (entry->value != value && compute_the_same(fn, entry->value, value))
                return entry->value;
        } else if (!vacancy) {
            vacancy = entry;
        }
        if (!entry->value)
            break;
    }
    if (vacancy)
        *vacancy = newcomer;
    return NO_VALUE;
}

/* An earlier call that reads the same memory, on the one path to this one; or NO_VALUE. */
static Value find_pure_twin(const Function *fn, Value call)
{
    if (!type_of(fn, call) || !is_removable(fn, call))
        return NO_VALUE;
    Value value = previous_on_only_path(fn, call);
    for (int steps = 0; value && steps < MAX_CALL_DISTANCE && !may_write_memory(fn, value);
         steps++) {
        if (opcode_of(fn, value) == OP_CALL && compute_the_same(fn, value, call))
            return value;
        value = previous_on_only_path(fn, value);
    }
    return NO_VALUE;
}

static void number_value(Numbering *numbering, Value value)
{
    Function *fn = numbering->fn;
    Value twin = can_be_numbered(fn, value) ? find_or_add(numbering, value) : NO_VALUE;
    if (!twin && opcode_of(fn, value) == OP_CALL)
        twin = find_pure_twin(fn, value);
    if (twin) {
        instruction_of(fn, twin)->flags &= instruction_of(fn, value)->flags;
        replace_instruction(fn, value, twin);
        numbering->changed = true;
    }
}

static void eliminate_load(Numbering *numbering, Value load)
{
    Function *fn = numbering->fn;
    for (int round = 0; round < MAX_FORWARDED_COPIES; round++) {
        Value first_new = fn->value_count, known = find_loaded_value(&numbering->aliases, load);
        if (!known)
            return;
        replace_and_prune(fn, load, known);
        numbering->changed = true;
        if (known < first_new)
            return;
        load = known;
    }
}

/* Folding leaves a phi of one value and undefined ones, as it cannot tell if that is available. */
static void number_phi(Numbering *numbering, Value phi)
{
    Function *fn = numbering->fn;
    Value only = only_defined_input(fn, phi);
    const Block *source = block_of(fn, only), *block = block_of(fn, phi);
    if (source && source != block && dominates(numbering->tree, source, block) &&
        rule_out_poison(fn, only)) {
        replace_instruction(fn, phi, only);
        numbering->changed = true;
    } else {
        number_value(numbering, phi);
    }
}

static void visit_instruction(Numbering *numbering, Value value)
{
    Function *fn = numbering->fn;
    Value first_new = fn->value_count;
    if (fold_and_prune(fn, value, &numbering->changed) != value) {
        for (Value built = first_new, end = fn->value_count; built < end; built++)
            number_value(numbering, built);
    } else if (opcode_of(fn, value) == OP_LOAD) {
        eliminate_load(numbering, value);
    } else if (opcode_of(fn, value) == OP_STORE) {
        if (restores_loaded_value(&numbering->aliases, value)) {
            replace_and_prune(fn, value, NO_VALUE);
            numbering->changed = true;
        }
    } else if (opcode_of(fn, value) == OP_PHI) {
        number_phi(numbering, value);
    } else {
        number_value(numbering, value);
    }
}

bool run_gvn(Function *fn)
{
    uint32_t size = 2u << floor_log2(fn->value_count); /* the next power of two */
    Numbering numbering = {
        .fn = fn,
        .tree = dominators_of(fn),
        .aliases = begin_alias_analysis(fn),
        .table = arena_array(scratch_of(fn), Entry, size),
        .mask = size - 1,
    };
    for_each (block, &numbering.tree->preorder) {
        if (delete_if_cut_off(fn, numbering.tree, *block))
            continue;
        for_each_instruction (value, fn, *block)
            visit_instruction(&numbering, value);
        numbering.changed |= fold_terminator(fn, *block);
    }
    return numbering.changed;
}
