/* Inlining: choose the calls that are better replaced by their callee's body.
 *
 * The pipeline brings callees first, so each is weighed as it is after optimization. A call is
 * inlined if the code that it adds stays under a threshold, which rises with how often the call
 * runs. The last call of an internal function adds nothing, as the function then dies. */
#include "middle/interproc/inline.h"

#include "middle/analysis/frequency.h"
#include "middle/analysis/loops.h"
#include "middle/analysis/objects.h"
#include "middle/interproc/references.h"
#include "middle/pass.h"

#include <limits.h>

/* In simple instructions, beyond those that the call itself takes. */
enum {
    COLD_THRESHOLD = 0,
    BASE_THRESHOLD = 10,
    LEAF_THRESHOLD = 20,     /* without the call, the caller may need no frame either */
    HOT_LOOP_THRESHOLD = 30, /* beside a loop in the callee, the call takes little time */
    HOT_THRESHOLD = 45,
    HINT_THRESHOLD = 70,
    LAST_CALL_THRESHOLD = 1000,
};

enum {
    LARGEST_CALLER = 20000, /* values, beyond which only calls that cost nothing are inlined */
    MAX_CHAIN = 8,          /* of calls that inlining exposes */
    MAX_DEPTH = 64, /* of inlined calls in a callee, as each copy of it repeats their origins */
    LARGEST_FRAME = 8192,
    LARGEST_RECURSIVE_FRAME = 1024,
};

/* Runs for each call of the caller, from which a call in a loop counts as hot. One case of a large
 * switch is rare by its estimate, though any of them may be where the time goes. */
static const float HOT_FREQUENCY = 0.1f;

typedef enum Heat { HEAT_COLD, HEAT_NORMAL, HEAT_HOT } Heat;

typedef struct CallSite {
    Value call;
    Heat heat;
} CallSite;

typedef struct Inliner {
    Function *fn;
    PassId pass;
    bool is_recursive;
    Vector(CallSite) sites;
} Inliner;

static bool is_forced(const Symbol *callee)
{
    return callee->flags & SYMBOL_ALWAYS_INLINE;
}

/* Whether the call came out of an inlined copy of `callee`, or out of too many others. */
static bool is_in_cycle(const Function *fn, Value call, const Symbol *callee)
{
    const InlinedCall *links = fn->module->inlined_calls.items;
    int length = 0;
    for (uint32_t link = instruction_of(fn, call)->origin.inlined_call; link;
         link = links[link].call.inlined_call)
        if (links[link].callee == callee || (++length > MAX_CHAIN && !is_forced(callee)))
            return true;
    return callee == fn->symbol;
}

const char *find_inlining_obstacle(const Symbol *symbol)
{
    const Function *callee = symbol->body;
    if (symbol->flags & SYMBOL_NO_INLINE)
        return "it is marked noinline";
    if (!has_final_definition(callee->module, symbol) && symbol->linkage != LINKAGE_INLINE_ONLY &&
        !is_forced(symbol))
        return "the linker may replace its definition";
    if (callee->signature->is_variadic)
        return "it is variadic";
    if (callee->labels.count)
        return "it takes the address of a label";
    if (callee->calls_returns_twice)
        return "it calls a function that returns twice";
    return callee->has_regions ? "its parallel regions are not yet outlined" : NULL;
}

/* Whether a forced call can wait until `fn` is inlined in turn. A long chain of wrappers is then
 * copied once, instead of once for each of them. */
static bool can_wait(const Function *fn, const Symbol *callee)
{
    return is_forced(fn->symbol) && !is_exposed(fn->symbol) && is_internal(callee);
}

/* Why the call must stay, whatever it costs; or null. */
static const char *find_obstacle(const Function *fn, Value call, const Symbol *callee)
{
    const char *obstacle = find_inlining_obstacle(callee);
    if (obstacle)
        return obstacle;
    if (!signatures_match(payload_of(fn, call)->signature, callee->body->signature))
        return "the arguments do not match its definition";
    if (callee->inlined_depth >= MAX_DEPTH && (!is_forced(callee) || can_wait(fn, callee)))
        return "too many calls are nested in it";
    return is_in_cycle(fn, call, callee) ? "it is recursive" : NULL;
}

/* Why the callee's frame had better stay its own; or null. */
static const char *find_frame_obstacle(const Inliner *inliner, const Function *callee)
{
    uint64_t frame_size = 0;
    for_each_value (value, callee) {
        Opcode opcode = opcode_of(callee, value);
        if (opcode == OP_ALLOCA)
            return "it allocates on the stack at run time";
        if (opcode == OP_FRAME_ADDRESS || opcode == OP_RETURN_ADDRESS)
            return "it inspects its frame";
        if (opcode == OP_SLOT && is_used(callee, value))
            frame_size += payload_of(callee, value)->slot.size;
    }
    bool is_large = frame_size > (inliner->is_recursive ? LARGEST_RECURSIVE_FRAME : LARGEST_FRAME);
    return is_large ? "its frame is too large" : NULL;
}

/* Whether the callee's `restrict` tells its loops something that the caller cannot see. The promise
 * holds for one activation, so a copy cannot keep it. */
static bool relies_on_restrict(Function *fn, Value call, Function *callee)
{
    Aliases aliases = begin_alias_analysis(fn);
    for (uint32_t index = 0; index < callee->parameters.count; index++) {
        if (!has_flag(callee, callee->parameters.items[index], FLAG_DISTINCT))
            continue;
        Value object = object_of(&aliases, operand(fn, call, index + 1));
        for (uint32_t other = 0; other < callee->parameters.count; other++) {
            Value argument = operand(fn, call, other + 1);
            if (other != index && type_of(fn, argument) == TYPE_POINTER &&
                !are_distinct_objects(&aliases, object, object_of(&aliases, argument)))
                return loops_of(callee)->all.count;
        }
    }
    return false;
}

static bool is_last_call(const Symbol *callee)
{
    return !is_exposed(callee) && callee->reference_count == 1;
}

static bool is_small_leaf(const Function *callee)
{
    int budget = HOT_THRESHOLD + LEAF_THRESHOLD;
    for_each_block (block, callee)
        for_each_instruction (value, callee, block)
            if (opcode_of(callee, value) == OP_CALL || !budget--)
                return false;
    return true;
}

static int threshold_by_gain(Heat heat, const Symbol *callee)
{
    if (callee->flags & SYMBOL_INLINE_HINT)
        return HINT_THRESHOLD;
    if (heat != HEAT_HOT)
        return is_small_leaf(callee->body) ? LEAF_THRESHOLD : BASE_THRESHOLD;
    return loops_of(callee->body)->all.count ? HOT_LOOP_THRESHOLD : HOT_THRESHOLD;
}

static int threshold_for(const Inliner *inliner, CallSite site, const Symbol *callee)
{
    const CodeOptions *options = inliner->fn->module->options;
    if (is_forced(callee))
        return INT_MAX;
    if (inliner->fn->value_count > LARGEST_CALLER || callee->flags & SYMBOL_COLD)
        return COLD_THRESHOLD;
    if (is_last_call(callee))
        return LAST_CALL_THRESHOLD;
    if (site.heat == HEAT_COLD || options->optimize_size)
        return COLD_THRESHOLD;
    int threshold = threshold_by_gain(site.heat, callee);
    return options->level >= 3 ? 2 * threshold : threshold;
}

/* The callee's references now come from the copy too, unless they have merely moved there. */
static void count_references(Symbol *callee)
{
    const Function *body = callee->body;
    if (!is_last_call(callee))
        for_each_value (value, body)
            if (referenced_symbol(body, value))
                for_each_use (use, body, value)
                    referenced_symbol(body, value)->reference_count++;
    if (callee->reference_count)
        callee->reference_count--;
}

static bool is_candidate(const Inliner *inliner, Value call)
{
    const Symbol *callee = direct_callee(inliner->fn, call);
    return callee && callee->body && (inliner->pass == PASS_INLINE || is_forced(callee));
}

/* A call in an inlined body was weighed there already, but with less known of it. */
static bool deserves_second_look(const Function *fn, CallSite site)
{
    for (uint32_t index = 1; index < operand_count(fn, site.call); index++) {
        Value argument = operand(fn, site.call, index);
        if (is_floating(fn, argument) && opcode_of(fn, argument) != OP_PARAMETER)
            return true;
    }
    const Symbol *callee = direct_callee(fn, site.call);
    return site.heat == HEAT_HOT || is_forced(callee) || is_last_call(callee) ||
           callee->body->blocks.count == 1;
}

/* Whether the call hands its callee a function, so that a call in there may become direct. */
static bool passes_function(const Function *fn, Value call)
{
    for (uint32_t index = 1; index < operand_count(fn, call); index++) {
        const Symbol *symbol = referenced_symbol(fn, operand(fn, call, index));
        if (symbol && symbol->body)
            return true;
    }
    return false;
}

static void expand_call(Inliner *inliner, CallSite site, Symbol *callee,
                        const BlockList *live_blocks)
{
    Function *fn = inliner->fn;
    ValueList new_calls = {0};
    bool may_expose_calls = passes_function(fn, site.call);
    inline_call(fn, site.call, callee->body, live_blocks, &new_calls);
    count_references(callee);
    fn->symbol->inlined_depth = MAX(fn->symbol->inlined_depth, callee->inlined_depth + 1);
    Heat inner_heat = callee->body->blocks.count == 1 ? site.heat : MIN(site.heat, HEAT_NORMAL);
    for_each (call, &new_calls) {
        CallSite inner = {*call, inner_heat};
        if (is_candidate(inliner, *call) && (may_expose_calls || deserves_second_look(fn, inner)))
            vector_push(scratch_of(fn), &inliner->sites, inner);
    }
}

/* Why the call is better left, or null. Fills in the estimate if the call can be inlined at all. */
static const char *weigh_call(const Inliner *inliner, CallSite site, const Symbol *callee,
                              InlineEstimate *estimate)
{
    Function *fn = inliner->fn;
    const char *obstacle = find_obstacle(fn, site.call, callee);
    if (obstacle)
        return obstacle;
    int threshold = threshold_for(inliner, site, callee);
    *estimate = estimate_inlining(fn, site.call, callee->body, threshold);
    if (estimate->cost > threshold)
        return arena_format(scratch_of(fn), "it adds over %d instructions", threshold);
    if (is_forced(callee))
        return NULL;
    if (relies_on_restrict(fn, site.call, callee->body))
        return "its loops rely on restrict";
    return find_frame_obstacle(inliner, callee->body);
}

static bool consider_call(Inliner *inliner, CallSite site)
{
    Function *fn = inliner->fn;
    Symbol *callee = direct_callee(fn, site.call);
    Location location = instruction_of(fn, site.call)->origin.location;
    InlineEstimate estimate = {0};
    const char *name = callee->name->text, *reason = weigh_call(inliner, site, callee, &estimate);
    if (reason) {
        remark_missed(fn->module, inliner->pass, location, "'%s' not inlined: %s", name, reason);
        return false;
    }
    remark(fn->module, inliner->pass, location, "'%s' inlined into '%s' (cost %d)", name,
           fn->symbol->name->text, estimate.cost);
    expand_call(inliner, site, callee, &estimate.live_blocks);
    return true;
}

/* A loop is hot even if it never ends, or leads to an exit. */
static Heat heat_of(Function *fn, const Block *block)
{
    const BlockEstimate *estimate = &estimates_of(fn)[block->index];
    if (loop_of(loops_of(fn), block) && estimate->frequency >= HOT_FREQUENCY)
        return HEAT_HOT;
    return estimate->is_cold ? HEAT_COLD : HEAT_NORMAL;
}

static void add_call_site(Inliner *inliner, Value call)
{
    Function *fn = inliner->fn;
    CallSite site = {call,
                     inliner->pass == PASS_INLINE ? heat_of(fn, block_of(fn, call)) : HEAT_COLD};
    inliner->is_recursive |= direct_callee(fn, call) == fn->symbol;
    vector_push(scratch_of(fn), &inliner->sites, site);
}

/* Takes the calls from last to first, so that splitting their blocks moves no instruction twice. */
static bool inline_calls(Function *fn, PassId pass)
{
    Inliner inliner = {.fn = fn, .pass = pass};
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            if (opcode_of(fn, value) == OP_CALL && is_candidate(&inliner, value))
                add_call_site(&inliner, value);
    bool changed = false;
    while (inliner.sites.count)
        changed |= consider_call(&inliner, vector_pop(&inliner.sites));
    return changed;
}

bool run_inline(Function *fn)
{
    return inline_calls(fn, PASS_INLINE);
}

bool run_always_inline(Function *fn)
{
    return inline_calls(fn, PASS_ALWAYS_INLINE);
}
