/* Following the printer through a function: source lines, and the scopes that the code is in. */
#include "backend/dwarf/function.h"
#include "backend/print/printer.h"
#include "support/context.h"

uint32_t label_here(Dwarf *dwarf)
{
    FunctionWriter *writer = dwarf->function;
    if (!writer->label) {
        writer->label = ++dwarf->label_count;
        print_number_line(dwarf->out, ".Lp", writer->label, ":\n");
    }
    return writer->label;
}

/* A null `scope` is the outermost. */
static ScopeNode *scope_node(Dwarf *dwarf, uint32_t inlined_call, const DebugScope *scope)
{
    FunctionWriter *writer = dwarf->function;
    Arena *arena = writer->function->arena;
    const DebugInstance *instance = find_debug_instance(writer->function->source, inlined_call);
    if (!scope && instance)
        scope = instance->source->scopes.items[0];
    uint64_t key = (uint64_t)inlined_call << 32 | (scope ? scope->index : 0);
    ScopeNode *node = map_get(&writer->nodes, key).pointer;
    if (node)
        return node;

    node = arena_new(arena, ScopeNode);
    *node = (ScopeNode){.inlined_call = inlined_call, .instance = instance, .scope = scope};
    if (scope)
        node->tracks = arena_array(arena, Track, scope->variables.count);
    if (scope && scope->parent)
        node->parent = scope_node(dwarf, inlined_call, scope->parent);
    else if (inlined_call)
        node->parent = scope_node_at(dwarf, dwarf->module->inlined_calls.items[inlined_call].call);
    if (node->parent) {
        node->depth = node->parent->depth + 1;
        vector_push(arena, &node->parent->children, node);
    }
    return map_place(arena, &writer->nodes, key)->pointer = node;
}

ScopeNode *scope_node_at(Dwarf *dwarf, Origin origin)
{
    const DebugInstance *instance =
        find_debug_instance(dwarf->function->function->source, origin.inlined_call);
    const DebugPoint *point = find_debug_point(instance, origin.location);
    return scope_node(dwarf, origin.inlined_call, point ? point->scope : NULL);
}

/* Ends the ranges of the scopes that are left, and starts ranges for those that are entered. */
static void move_to_scope(Dwarf *dwarf, ScopeNode *target)
{
    FunctionWriter *writer = dwarf->function;
    for (ScopeNode *left = writer->node, *entered = target; left != entered;) {
        if (left->depth >= entered->depth) {
            vector_last(&left->ranges).end = label_here(dwarf);
            left = left->parent;
        } else {
            vector_push(writer->function->arena, &entered->ranges,
                        (CodeRange){label_here(dwarf), 0});
            entered = entered->parent;
        }
    }
    writer->node = target;
}

static void print_line(Dwarf *dwarf, Location location, bool ends_prologue)
{
    FunctionWriter *writer = dwarf->function;
    SourcePosition position = source_position(&dwarf->module->context->sources, location);
    bool is_same = position.path == writer->position.path && position.line == writer->position.line;
    if (!position.path || (is_same && !ends_prologue))
        return;
    writer->position = position;
    uint32_t file = file_number(dwarf, position.path);
    buffer_format(dwarf->out, "\t.loc %u %u %u%s\n", file, position.line, position.column,
                  ends_prologue ? " prologue_end" : "");
}

void begin_dwarf_function(Dwarf *dwarf, const MachineFunction *function)
{
    FunctionWriter *writer = dwarf->function = arena_new(function->arena, FunctionWriter);
    writer->function = function;
    writer->first_label = label_here(dwarf);
    writer->label = 0;
    writer->root = writer->node = scope_node(dwarf, 0, NULL);
    print_line(dwarf, function->source->symbol->location, false);
    begin_tracking(dwarf);
}

static bool prints_nothing(const MachineFunction *function, const MachineBlock *block,
                           const MachineInstruction *instruction)
{
    switch (instruction->opcode) {
    case MACHINE_ENTRY:
    case MACHINE_UNREACHABLE: return true;
    case MACHINE_JUMP: return block->successors.items[0]->index == block->index + 1;
    default:
        return instruction->opcode >= FIRST_TARGET_OPCODE &&
               !*machine_info(function, instruction->opcode)->template;
    }
}

/* Code without a location stays in the line and scope of what precedes it. */
static void move_to_origin(Dwarf *dwarf, Origin origin)
{
    FunctionWriter *writer = dwarf->function;
    if (origin.location == writer->function->source->symbol->location && !writer->has_left_prologue)
        return;
    bool is_same = origin.location == writer->origin.location &&
                   origin.inlined_call == writer->origin.inlined_call;
    if (!writer->starts_block && (is_same || !origin.location))
        return;
    writer->origin = origin;
    if (origin.location) {
        print_line(dwarf, origin.location, !writer->has_left_prologue);
        writer->has_left_prologue = true;
        move_to_scope(dwarf, scope_node_at(dwarf, origin));
    }
    watch_variables(dwarf, origin);
}

/* Without optimization the epilogue belongs to the closing brace, unless it is all the code that
 * the line of its `return` has. */
static Origin shown_origin(Dwarf *dwarf, const MachineInstruction *instruction)
{
    const FunctionWriter *writer = dwarf->function;
    const DebugInstance *instance = writer->root->instance;
    Origin origin = instruction->origin;
    if (instruction->opcode != MACHINE_RETURN || is_optimizing(writer->function) ||
        writer->starts_block || !instance ||
        instance->source->symbol != writer->function->source->symbol)
        return origin;
    SourcePosition position = source_position(&dwarf->module->context->sources, origin.location);
    return position.line == writer->position.line ? (Origin){.location = instance->source->end}
                                                  : origin;
}

void note_instruction(Dwarf *dwarf, const MachineBlock *block,
                      const MachineInstruction *instruction)
{
    FunctionWriter *writer = dwarf->function;
    if (instruction == block->code.items) {
        enter_block(&writer->analysis, &writer->holdings, block);
        writer->starts_block = true;
    }
    learn_from_uses(&writer->analysis, &writer->holdings, instruction);
    if (!prints_nothing(writer->function, block, instruction)) {
        move_to_origin(dwarf, shown_origin(dwarf, instruction));
        writer->starts_block = false;
        update_tracks(dwarf, 0);
        uint32_t count = writer->holdings.count;
        apply_clobbers(&writer->holdings, instruction);
        if (writer->holdings.count != count && instruction->opcode != MACHINE_ASSEMBLY)
            update_tracks(dwarf, 1);
        writer->label = 0;
    }
    apply_definitions(&writer->analysis, &writer->holdings, instruction);
}

void end_dwarf_function(Dwarf *dwarf)
{
    move_to_scope(dwarf, dwarf->function->root);
    watch_variables(dwarf, (Origin){0});
    write_function(dwarf, label_here(dwarf));
    dwarf->function = NULL;
}
