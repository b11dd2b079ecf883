/* Which memory the threads of a checked loop share, and what in the loop a lock may guard. */
#include "middle/parallel/race/race.h"

enum { MOST_TRACED_VALUES = 200, MOST_COMPARED_WRITES = 500 };

static bool cannot_synchronize(const Function *fn, Value instruction)
{
    Opcode opcode = opcode_of(fn, instruction);
    return opcode != OP_ASM && !(opcode >= OP_ATOMIC_LOAD && opcode <= OP_FENCE);
}

/* These functions release their own locks before they return. */
static bool is_printing(const Function *fn, Value instruction)
{
    static const char *const names[] = {"printf", "fprintf", "puts", "fputs", "putchar", "fflush"};
    const Symbol *callee =
        opcode_of(fn, instruction) == OP_CALL ? direct_callee(fn, instruction) : NULL;
    for (size_t i = 0; callee && !callee->body && i < COUNT_OF(names); i++)
        if (strcmp(callee->name->text, names[i]) == 0)
            return true;
    return false;
}

/* A lock may guard what lies between the first and the last instruction that may take or release
 * one. */
static void find_guarded(LoopMemory *memory)
{
    Function *fn = memory->fn;
    ValueList pending = {0};
    bool is_open = false;
    for_each (block, &memory->loop->blocks) {
        for_each_instruction (value, fn, *block) {
            if (!is_printing(fn, value) && !holds_through_calls(fn, value, cannot_synchronize)) {
                while (pending.count)
                    map_place(scratch_of(fn), &memory->guarded, vector_pop(&pending))->number =
                        true;
                is_open = true;
            } else if (is_open) {
                vector_push(scratch_of(fn), &pending, value);
            }
        }
    }
}

LoopMemory survey_memory(Function *fn, const Loops *loops, const CheckedLoop *checked)
{
    LoopMemory memory = {fn, checked, loops, loop_of(loops, checked->header),
                         .aliases = begin_alias_analysis(fn)};
    for_each (block, &memory.loop->blocks)
        for_each_instruction (value, fn, *block)
            if (may_write_memory(fn, value))
                vector_push(scratch_of(fn), &memory.writes, value);
    find_guarded(&memory);
    return memory;
}

bool is_guarded(const LoopMemory *memory, Value instruction)
{
    return map_get(&memory->guarded, instruction).number;
}

/* A store must be to the same object. Anything else counts only against the function's variables,
 * which may be private. */
static bool plainly_overwrites(LoopMemory *memory, Value write, const Footprint *loaded)
{
    Aliases *aliases = &memory->aliases;
    if (opcode_of(memory->fn, write) != OP_STORE)
        return opcode_of(memory->fn, loaded->object) == OP_SLOT &&
               may_overwrite(aliases, write, loaded);
    Footprint stored = footprint_of(aliases, write);
    return stored.object == loaded->object && overlap_of(aliases, &stored, loaded) != OVERLAP_NONE;
}

bool is_steady_load(LoopMemory *memory, Value load)
{
    if (!has_evolution(type_of(memory->fn, load)) || has_flag(memory->fn, load, FLAG_VOLATILE) ||
        is_guarded(memory, load) || memory->writes.count > MOST_COMPARED_WRITES)
        return false;
    Footprint loaded = footprint_of(&memory->aliases, load);
    for_each (write, &memory->writes)
        if (plainly_overwrites(memory, *write, &loaded))
            return false;
    return true;
}

static bool is_shared_slot(const LoopMemory *memory, Value slot)
{
    if (memory->checked->team)
        for_each_operand (input, memory->fn, memory->checked->team)
            if (input == slot)
                return true;
    return false;
}

static bool is_same_for_all(const LoopMemory *memory, Value value, int *budget)
{
    Function *fn = memory->fn;
    Value team = memory->checked->team;
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_SLOT)
        return is_shared_slot(memory, value);
    if (opcode == OP_PARAMETER)
        return team;
    if (is_floating(fn, value))
        return true;
    if (opcode == OP_THREAD_ADDRESS || --*budget < 0)
        return false;
    /* What can be hoisted may have come from inside the region, so its place proves nothing. */
    if (opcode != OP_LOAD && !opcode_has(opcode, OPCODE_PURE)) {
        if (team && !is_within_region(fn, team, value))
            return true;
        const Loop *loop = loop_of(memory->loops, block_of(fn, value));
        if (opcode != OP_PHI || !loop)
            return false;
        if (loop->header == block_of(fn, value))
            return loop->preheader &&
                   is_same_for_all(memory, phi_operand_from(fn, value, loop->preheader), budget);
        /* In the checked loop, a sample takes only the branches that the counters decide. */
        if (!loop_encloses(memory->loop, loop))
            return false;
    }
    for_each_operand (input, fn, value)
        if (!is_same_for_all(memory, input, budget))
            return false;
    return true;
}

bool is_same_for_all_threads(const LoopMemory *memory, Value value)
{
    int budget = MOST_TRACED_VALUES;
    return is_same_for_all(memory, value, &budget);
}
