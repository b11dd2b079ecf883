/* Moves the constants in subscripts out into the offsets of loads and stores.
 *
 *     m[r][c + 2], m[r + 1][c]    =>    b = &m[r][c]; b + 16, b + 400
 *
 * Value numbering then shares the variable part, and code motion may hoist it. The index is rebuilt
 * without its constant and without flags, since the old nodes may have other users; extensions
 * move to its leaves. The new geps are not in bounds, as `b` may lie outside the object. */
#include "middle/loop/form.h"
#include "middle/pass.h"

enum { MAX_INDEX_DEPTH = 5, MAX_GEP_DEPTH = 4 };

/* The extension that will be applied to a node of the index. */
typedef enum Widening { WIDEN_NONE, WIDEN_SIGNED, WIDEN_UNSIGNED } Widening;

/* A node of an index, with what the nodes above it do to it. */
typedef struct Place {
    Value node;
    Widening widening;
    uint64_t factor;
} Place;

/* The nodes from an index down to the one whose operand is the constant. */
typedef struct Path {
    struct {
        Value node;
        Widening widening;
        uint32_t next; /* the operand that leads on */
    } steps[MAX_INDEX_DEPTH];
    uint32_t length;
    uint64_t constant; /* what it adds to the index */
} Path;

static bool can_cross(const Function *fn, Value node, Widening widening)
{
    return widening == WIDEN_NONE ||
           has_flag(fn, node,
                    widening == WIDEN_SIGNED ? FLAG_NO_SIGNED_WRAP : FLAG_NO_UNSIGNED_WRAP);
}

static uint64_t widened_constant(const Function *fn, Value constant, Widening widening)
{
    return widening == WIDEN_UNSIGNED ? unsigned_value(fn, constant)
                                      : (uint64_t)signed_value(fn, constant);
}

/* What a mul or shl by a constant multiplies by; zero for any other value. */
static uint64_t multiplier_of(const Function *fn, Value node, Widening widening)
{
    Opcode opcode = opcode_of(fn, node);
    if ((opcode != OP_MUL && opcode != OP_SHL) || !is_integer_constant(fn, operand(fn, node, 1)))
        return 0;
    uint64_t right = widened_constant(fn, operand(fn, node, 1), widening);
    if (opcode == OP_MUL)
        return right;
    return right < lane_bits(type_of(fn, node)) ? UINT64_C(1) << right : 0;
}

/* Whether an `or` adds a constant, as that fills only low bits that are zero. */
static bool fills_low_bits(const Function *fn, Value node)
{
    uint64_t multiplier = multiplier_of(fn, operand(fn, node, 0), WIDEN_UNSIGNED);
    Value bits = operand(fn, node, 1);
    return is_integer_constant(fn, bits) && unsigned_value(fn, bits) < (multiplier & -multiplier);
}

static bool find_constant(const Function *fn, Path *path, Place place);

static bool search_operand(const Function *fn, Path *path, Place place, uint32_t next)
{
    path->steps[path->length].node = place.node;
    path->steps[path->length].widening = place.widening;
    path->steps[path->length++].next = next;
    if (opcode_of(fn, place.node) == OP_SUB && next == 1)
        place.factor = -place.factor;
    place.node = operand(fn, place.node, next);
    if (find_constant(fn, path, place))
        return true;
    path->length--;
    return false;
}

static bool find_constant(const Function *fn, Path *path, Place place)
{
    Value node = place.node;
    if (is_integer_constant(fn, node)) {
        path->constant = widened_constant(fn, node, place.widening) * place.factor;
        return path->constant && path->length;
    }
    if (path->length == MAX_INDEX_DEPTH || type_of(fn, node) == TYPE_I1)
        return false;
    switch (opcode_of(fn, node)) {
    case OP_SEXT:
        return place.widening != WIDEN_UNSIGNED &&
               search_operand(fn, path, (Place){node, WIDEN_SIGNED, place.factor}, 0);
    case OP_ZEXT: return search_operand(fn, path, (Place){node, WIDEN_UNSIGNED, place.factor}, 0);
    case OP_OR: return fills_low_bits(fn, node) && search_operand(fn, path, place, 1);
    case OP_ADD:
    case OP_SUB:
        return can_cross(fn, node, place.widening) &&
               (search_operand(fn, path, place, 1) || search_operand(fn, path, place, 0));
    default:
        place.factor *= multiplier_of(fn, node, place.widening);
        return place.factor && can_cross(fn, node, place.widening) &&
               search_operand(fn, path, place, 0);
    }
}

static Value widen(Builder *builder, Value value, Widening widening)
{
    if (is_integer_constant(builder->fn, value))
        return integer_constant(builder->fn, TYPE_I64,
                                widened_constant(builder->fn, value, widening));
    return build_resize(builder, TYPE_I64, value, widening == WIDEN_SIGNED);
}

/* The index with zero in place of the constant, or NO_VALUE if that leaves nothing. */
static Value rebuild_index(Builder *builder, const Path *path)
{
    Function *fn = builder->fn;
    Value rest = NO_VALUE;
    for (uint32_t level = path->length; level--;) {
        Value node = path->steps[level].node;
        Opcode opcode = opcode_of(fn, node);
        uint32_t next = path->steps[level].next;
        if (extends_integer(opcode) || (!rest && (opcode == OP_MUL || opcode == OP_SHL)))
            continue;
        Value other = widen(builder, operand(fn, node, !next), path->steps[level].widening);
        if (!rest && opcode == OP_SUB && next == 0)
            rest = integer_constant(fn, TYPE_I64, 0);
        if (!rest)
            rest = other;
        else
            rest = build_binary(builder, opcode, next ? other : rest, next ? rest : other);
    }
    return rest;
}

/* A chain of geps, from an address down towards its base. */
typedef struct Chain {
    Value geps[MAX_GEP_DEPTH];
    Path paths[MAX_GEP_DEPTH]; /* empty where an index holds no constant */
    uint32_t length;           /* down to the last gep that has something to give up */
    uint64_t offset;           /* all that they give up */
} Chain;

/* The first gep's own offset is where it belongs already, but moves with any other. */
static Chain find_chain(const Function *fn, Value address)
{
    Chain chain = {0};
    uint64_t offset = 0;
    bool is_indexed = false;
    for (uint32_t level = 0; level < MAX_GEP_DEPTH && opcode_of(fn, address) == OP_GEP; level++) {
        const Payload *payload = payload_of(fn, address);
        Path *path = &chain.paths[level];
        bool has_index = operand_count(fn, address) > 1;
        chain.geps[level] = address;
        offset += payload->gep.offset;
        if (has_index && find_constant(fn, path, (Place){operand(fn, address, 1), WIDEN_NONE, 1}))
            offset += path->constant * payload->gep.scale;
        if (path->length || (is_indexed && payload->gep.offset)) {
            chain.length = level + 1;
            chain.offset = offset;
        }
        is_indexed |= has_index;
        address = operand(fn, address, 0);
    }
    return chain;
}

static Value rebuild_chain(Builder *builder, const Chain *chain)
{
    Function *fn = builder->fn;
    Value address = operand(fn, chain->geps[chain->length - 1], 0);
    for (uint32_t level = chain->length; level--;) {
        Value gep = chain->geps[level];
        if (operand_count(fn, gep) == 1)
            continue;
        const Path *path = &chain->paths[level];
        Value index = path->length ? rebuild_index(builder, path) : operand(fn, gep, 1);
        if (index)
            address = build_gep(builder, address, index, payload_of(fn, gep)->gep.scale, 0);
    }
    return chain->offset ? build_gep(builder, address, NO_VALUE, 0, chain->offset) : address;
}

/* Whether only loads and stores use the address, each of which could add the offset itself. */
static bool folds_into_accesses(const Function *fn, Value address, int64_t offset)
{
    const Target *target = fn->module->target;
    for_each_use (use, fn, address) {
        Type type = type_accessed_through(fn, use);
        if (!type || !target->is_legal_address(target, type,
                                               (AddressMode){.has_base = true, .offset = offset}))
            return false;
    }
    return is_used(fn, address);
}

static bool split_address(Function *fn, Value address)
{
    if (!folds_into_accesses(fn, address, 0))
        return false;
    Chain chain = find_chain(fn, address);
    if (!chain.length)
        return false;
    Builder builder = builder_before(fn, address);
    long long offset = chain.offset;
    if (!folds_into_accesses(fn, address, offset)) {
        remark_missed(fn->module, PASS_SPLIT_GEP, builder.origin.location,
                      "address not split: an offset of %lld bytes does not fit in the access",
                      offset);
        return false;
    }
    remark(fn->module, PASS_SPLIT_GEP, builder.origin.location,
           "split a constant offset of %lld bytes from the address", offset);
    replace_uses(fn, address, rebuild_chain(&builder, &chain));
    delete_if_dead(fn, address);
    return true;
}

bool run_split_gep(Function *fn)
{
    bool changed = false;
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            if (opcode_of(fn, value) == OP_GEP)
                changed |= split_address(fn, value);
    return changed;
}
