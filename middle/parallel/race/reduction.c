/* -Wrace-reduction: a `parallel for` updates copies of its reductions, so a called function or a
 * pointer that reaches the original misses the updates. The originals are what the loop after the
 * region stores to, as it combines the partial results. */
#include "middle/parallel/race/race.h"

#include "support/context.h"

/* An address as a base, a constant, and subscripts that are not constant. */
typedef struct Path {
    Value base;
    const Symbol *symbol; /* if the base is one */
    uint64_t offset;
    uint32_t count;
    Value indexes[MAX_GEP_CHAIN];
    uint64_t scales[MAX_GEP_CHAIN];
} Path;

typedef struct Original {
    Path path;
    uint64_t length; /* of an array with one subscript; otherwise 1 */
} Original;

typedef struct Search {
    Function *fn;
    Vector(Original) originals;
    Map is_visited; /* by callee */
    Location found;
} Search;

static Path path_of(const Function *fn, Value address)
{
    Path path = {.base = address};
    for (int length = 0; length < MAX_GEP_CHAIN && opcode_of(fn, path.base) == OP_GEP; length++) {
        path.offset += payload_of(fn, path.base)->gep.offset;
        if (operand_count(fn, path.base) > 1) {
            path.indexes[path.count] = operand(fn, path.base, 1);
            path.scales[path.count++] = payload_of(fn, path.base)->gep.scale;
        }
        path.base = operand(fn, path.base, 0);
    }
    path.symbol = global_of(fn, path.base);
    return path;
}

/* The counter of `loop` or of one in it that `index` is computed from, or NO_VALUE. */
static Value counter_behind(Function *fn, const Loop *loop, Value index)
{
    while (opcode_has(opcode_of(fn, index), OPCODE_PURE) && operand_count(fn, index) &&
           opcode_of(fn, index) != OP_PHI)
        index = operand(fn, index, 0);
    bool is_counter = opcode_of(fn, index) == OP_PHI && loop_defines(fn, loops_of(fn), loop, index);
    return is_counter ? index : NO_VALUE;
}

static uint64_t limit_of(const Function *fn, Value counter)
{
    for_each_use (use, fn, counter) {
        Value test = user_of(fn, use);
        if (is_comparison(opcode_of(fn, test)) && is_integer_constant(fn, operand(fn, test, 1)))
            return unsigned_value(fn, operand(fn, test, 1));
    }
    return INT32_MAX;
}

/* Leaves out a part such as `table[row]`, which cannot be told from the other rows. */
static void add_original(Search *search, const Loop *loop, Value address)
{
    Original original = {path_of(search->fn, address), 1};
    for (uint32_t i = 0; i < original.path.count; i++) {
        Value counter = counter_behind(search->fn, loop, original.path.indexes[i]);
        if (!counter)
            return;
        if (original.path.count == 1)
            original.length = limit_of(search->fn, counter);
    }
    vector_push(scratch_of(search->fn), &search->originals, original);
}

static void find_originals(Search *search, Value exit)
{
    Function *fn = search->fn;
    for_each_use (use, fn, exit) {
        const Block *header = block_of(fn, user_of(fn, use));
        if (opcode_of(fn, user_of(fn, use)) != OP_PHI || !is_loop_header(loops_of(fn), header))
            continue;
        const Loop *loop = loop_of(loops_of(fn), header);
        for_each (block, &loop->blocks)
            for_each_instruction (value, fn, *block)
                if (opcode_of(fn, value) == OP_STORE)
                    add_original(search, loop, operand(fn, value, 0));
    }
}

/* Whether a path from the same base stays within `original`, whatever its subscripts are. */
static bool lies_in(const Path *path, const Original *original)
{
    const Path *whole = &original->path;
    for (uint32_t i = 0; i < path->count; i++) {
        bool is_dimension = false;
        for (uint32_t j = 0; j < whole->count; j++)
            is_dimension |= path->scales[i] == whole->scales[j];
        if (!is_dimension)
            return false;
    }
    uint64_t distance = path->offset - whole->offset, step = MAX(whole->scales[0], 1);
    return distance % step == 0 && distance / step < original->length;
}

static bool accesses_original(const Search *search, const Function *fn, Value access)
{
    Path path = path_of(fn, operand(fn, access, 0));
    for_each (original, &search->originals) {
        bool has_same_base = path.symbol ? path.symbol == original->path.symbol
                                         : fn == search->fn && path.base == original->path.base;
        if (has_same_base && lies_in(&path, original))
            return true;
    }
    return false;
}

/* Follows the calls that the model has not inlined, and leaves the access in `found`. */
static bool reaches_original(Search *search, const Function *fn, Value instruction, unsigned depth)
{
    enum { MOST_NESTED_CALLS = 16 };
    Opcode opcode = opcode_of(fn, instruction);
    search->found = instruction_of(fn, instruction)->origin.location;
    if (opcode == OP_LOAD || opcode == OP_STORE)
        return accesses_original(search, fn, instruction);
    const Symbol *callee = opcode == OP_CALL ? direct_callee(fn, instruction) : NULL;
    if (!callee || !callee->body || depth == MOST_NESTED_CALLS ||
        map_place(scratch_of(search->fn), &search->is_visited, pointer_key(callee))->number++)
        return false;
    for_each_block (block, callee->body)
        for_each_instruction (value, callee->body, block)
            if (reaches_original(search, callee->body, value, depth + 1))
                return true;
    return false;
}

static void report(const Search *search, Value enter, Value instruction)
{
    const Function *fn = search->fn;
    Context *context = fn->module->context;
    warning_at(context, WARNING_RACE_REDUCTION, search->found,
               "this access misses the updates that 'parallel for' makes: the variable is a "
               "reduction, so they go to copies until the loop ends");
    if (opcode_of(fn, instruction) == OP_CALL)
        note_at(context, instruction_of(fn, instruction)->origin.location,
                "by way of '%s', which is called here", direct_callee(fn, instruction)->name->text);
    note_calls(fn, instruction);
    note_at(context, instruction_of(fn, enter)->origin.location,
            "move the access to a later loop; or, if no two iterations update the same element, "
            "update it through a pointer, which makes no copies");
}

static bool report_first_in(Search *search, Value enter, const Block *block)
{
    for_each_instruction (value, search->fn, block) {
        if (reaches_original(search, search->fn, value, 0)) {
            report(search, enter, value);
            return true;
        }
    }
    return false;
}

void check_reductions(const LoopMemory *memory)
{
    Search search = {.fn = memory->fn};
    Value enter = memory->checked->enter;
    find_originals(&search, find_exit(memory->fn, enter));
    /* The model has hoisted some loads to the preheader. */
    if (!search.originals.count || report_first_in(&search, enter, memory->loop->preheader))
        return;
    for_each (block, &memory->loop->blocks)
        if (report_first_in(&search, enter, *block))
            return;
}
