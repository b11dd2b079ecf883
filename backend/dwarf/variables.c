/* Where variables are. One that has memory in the frame is there throughout; any other gets a list
 * of the stretches of code in which its value is known. */
#include "backend/dwarf/function.h"
#include "backend/frame.h"

bool is_emitted(const Dwarf *dwarf, const Symbol *symbol)
{
    return (symbol->flags & SYMBOL_DEFINED) && symbol->kind != SYMBOL_LABEL &&
           symbol->linkage != LINKAGE_INLINE_ONLY &&
           find_symbol(dwarf->module, symbol->name) == symbol;
}

/* From the canonical frame address, which is where the incoming arguments start. */
static int64_t frame_offset(const MachineFunction *function, FrameIndex object)
{
    int64_t size = function->target->machine->frame_size(function);
    MachineAddress address = {.anchor = ANCHOR_FRAME, .number = object};
    return offset_in_frame(function, &address, size) - size;
}

/* What stands for one entry of an instance. */
static Watch locate(const Dwarf *dwarf, const DebugInstance *instance, uint32_t entry,
                    uint32_t block)
{
    const MachineFunction *function = dwarf->function->function;
    DebugValue known = current_debug_value(function->source, instance, entry, block);
    SelectedPlace place = known.value ? function->places[known.value] : (SelectedPlace){0};
    Watch watch = {.where = {.number = known.number}};
    if (known.is_constant) {
        watch.where.kind = IS_CONSTANT;
    } else if (known.symbol && is_emitted(dwarf, known.symbol)) {
        watch.where.kind = IS_SYMBOL;
        watch.where.symbol = known.symbol;
    } else if (place.object) {
        watch.where.kind = IS_FRAME_ADDRESS;
        watch.where.number += frame_offset(function, place.object);
    } else if (place.name) {
        watch.where.kind = IN_SITE;
        watch.value = place.name;
    }
    return watch;
}

static Watch locate_memory(const Dwarf *dwarf, const DebugInstance *instance, uint32_t index)
{
    Watch watch = locate(dwarf, instance, index, 0);
    watch.where.is_address = true;
    return watch;
}

void begin_tracking(Dwarf *dwarf)
{
    const MachineFunction *function = dwarf->function->function;
    const Function *fn = function->source;
    bool *is_wanted = arena_array(function->arena, bool, function->registers.count);
    if (fn->debug) {
        for_each (instance, &fn->debug->instances)
            for (uint32_t entry = 0; entry < instance->entries.count; entry++)
                is_wanted[locate(dwarf, instance, entry, 0).value] = true;
        for_each (value, &fn->debug->repairing_values)
            is_wanted[function->places[*value].name] = true;
    }
    is_wanted[NO_REGISTER] = false;
    dwarf->function->analysis = analyze_holdings(function, is_wanted);
}

static void watch_scope(Dwarf *dwarf, const ScopeNode *node, const DebugPoint *point)
{
    FunctionWriter *writer = dwarf->function;
    for (uint32_t i = 0; i < MIN(node->scope->variables.count, MOST_VERSIONED_POSITIONS); i++) {
        const DebugVariable *variable = &node->scope->variables.items[i];
        uint32_t position = node->scope->first_position + i;
        Watch watch = locate_memory(dwarf, node->instance, variable->index);
        if (!watch.where.kind && point->versions && position < MOST_VERSIONED_POSITIONS)
            watch = locate(dwarf, node->instance, point->versions[position], point->block);
        else if (watch.where.kind != IN_SITE)
            continue;
        watch.track = &node->tracks[i];
        watch.track->generation = writer->generation;
        vector_push(writer->function->arena, &writer->watches, watch);
    }
}

static Stay *open_stay(const Track *track)
{
    Stay *last = track->stays.count ? &vector_last(&track->stays) : NULL;
    return last && !last->end.label ? last : NULL;
}

void watch_variables(Dwarf *dwarf, Origin origin)
{
    FunctionWriter *writer = dwarf->function;
    SWAP(writer->watches, writer->old_watches);
    writer->watches.count = 0;
    writer->generation++;
    for (const ScopeNode *node = origin.location ? writer->node : NULL; node; node = node->parent) {
        if (node->inlined_call != origin.inlined_call)
            origin = dwarf->module->inlined_calls.items[origin.inlined_call].call;
        const DebugPoint *point = find_debug_point(node->instance, origin.location);
        if (point)
            watch_scope(dwarf, node, point);
    }
    for_each (watch, &writer->old_watches)
        if (watch->track->generation != writer->generation && open_stay(watch->track))
            open_stay(watch->track)->end.label = label_here(dwarf);
}

static bool is_same_place(const Whereabouts *first, const Whereabouts *second)
{
    return first->kind == second->kind && first->site == second->site &&
           first->number == second->number && first->symbol == second->symbol &&
           first->is_address == second->is_address;
}

void update_tracks(Dwarf *dwarf, uint32_t extra)
{
    FunctionWriter *writer = dwarf->function;
    for_each (watch, &writer->watches) {
        Stay *stay = open_stay(watch->track);
        Whereabouts where = watch->where;
        if (watch->value && stay && holds_value(&writer->holdings, stay->where.site, watch->value))
            where.site = stay->where.site;
        else if (watch->value && !find_holding(&writer->holdings, watch->value, &where.site))
            where.kind = NOWHERE;
        if (stay ? is_same_place(&stay->where, &where) : !where.kind)
            continue;
        CodePlace here = {label_here(dwarf), extra};
        if (stay)
            stay->end = here;
        if (where.kind)
            vector_push(writer->function->arena, &watch->track->stays,
                        (Stay){.begin = here, .where = where});
    }
}

static void add_register(const Dwarf *dwarf, DwarfExpression *expression, DwarfOperation operation,
                         Site site)
{
    add_byte(expression, operation);
    add_byte(expression, dwarf->module->target->machine->debug_register(site));
}

static void add_spill_address(const Dwarf *dwarf, DwarfExpression *expression, Site site)
{
    add_with_number(expression, DW_OP_fbreg,
                    frame_offset(dwarf->function->function, site - SITE_OF_SLOTS));
}

static void push_value(const Dwarf *dwarf, DwarfExpression *expression, const Whereabouts *where)
{
    if (where->kind == IS_CONSTANT || where->kind == IS_FRAME_ADDRESS) {
        add_with_number(expression, where->kind == IS_CONSTANT ? DW_OP_consts : DW_OP_fbreg,
                        where->number);
        return;
    }
    if (where->kind == IS_SYMBOL) {
        expression->symbol = where->symbol;
    } else if (is_register_site(where->site)) {
        add_register(dwarf, expression, DW_OP_bregx, where->site);
        add_byte(expression, 0); /* the offset */
    } else {
        add_spill_address(dwarf, expression, where->site);
        add_byte(expression, DW_OP_deref);
    }
    if (where->number) {
        add_with_number(expression, DW_OP_consts, where->number);
        add_byte(expression, DW_OP_plus);
    }
}

static DwarfExpression location_of(const Dwarf *dwarf, const DebugVariable *variable,
                                   const Whereabouts *where)
{
    DwarfExpression expression = {0};
    bool gives_address = where->is_address || variable->is_indirect;
    if (where->kind == IN_SITE && !where->number && !gives_address) {
        if (is_register_site(where->site))
            add_register(dwarf, &expression, DW_OP_regx, where->site);
        else
            add_spill_address(dwarf, &expression, where->site);
        return expression;
    }
    push_value(dwarf, &expression, where);
    if (!gives_address)
        add_byte(&expression, DW_OP_stack_value);
    else if (where->is_address && variable->is_indirect)
        add_byte(&expression, DW_OP_deref);
    return expression;
}

bool push_frame_variable(const Dwarf *dwarf, DwarfExpression *expression,
                         const DebugInstance *instance, uint32_t index)
{
    Whereabouts where = locate_memory(dwarf, instance, index).where;
    if (where.kind != IS_FRAME_ADDRESS)
        return false;
    push_value(dwarf, expression, &where);
    add_byte(expression, DW_OP_deref);
    return true;
}

static void add_location_list(Dwarf *dwarf, const DebugVariable *variable, const Track *track)
{
    Buffer *out = &dwarf->location_lists;
    uint32_t label = ++dwarf->label_count, first = dwarf->function->first_label;
    buffer_format(add_attribute(dwarf, DW_AT_location, DW_FORM_sec_offset), "\t.4byte .Le%u\n",
                  label);
    buffer_format(out, ".Le%u:\n\t.byte %d\n\t.8byte .Lp%u\n", label, DW_LLE_base_address, first);
    for_each (stay, &track->stays) {
        buffer_format(out, "\t.uleb128 %d,.Lp%u-.Lp%u+%u,.Lp%u-.Lp%u+%u\n", DW_LLE_offset_pair,
                      stay->begin.label, first, stay->begin.extra, stay->end.label, first,
                      stay->end.extra);
        DwarfExpression expression = location_of(dwarf, variable, &stay->where);
        print_expression(dwarf, out, &expression);
    }
    buffer_format(out, "\t.byte %d\n", DW_LLE_end_of_list);
}

static void add_static_location(Dwarf *dwarf, const Symbol *symbol)
{
    add_flag(dwarf, DW_AT_external, !is_internal(symbol));
    add_flag(dwarf, DW_AT_declaration, !(symbol->flags & SYMBOL_DEFINED) && !is_internal(symbol));
    DwarfExpression address = {.symbol = symbol};
    if (symbol->flags & SYMBOL_THREAD_LOCAL) {
        if (!dwarf->module->target->machine->thread_offset_suffix)
            return;
        add_byte(&address, DW_OP_form_tls_address);
    }
    if (is_emitted(dwarf, symbol))
        add_expression(dwarf, DW_AT_location, &address);
}

void begin_variable(Dwarf *dwarf, const DebugVariable *variable, DwarfTag tag,
                    const DebugInstance *instance)
{
    uint32_t type = local_type_label(dwarf, variable->type, instance);
    begin_entry(dwarf, tag, false);
    add_text(dwarf, DW_AT_name, variable->name->text);
    add_reference(dwarf, DW_AT_type, type);
    add_position(dwarf, DW_AT_decl_file, DW_AT_decl_line, variable->location);
    if (variable->symbol)
        add_static_location(dwarf, variable->symbol);
}

void write_variables(Dwarf *dwarf, const ScopeNode *node, DwarfTag parameter_tag)
{
    for (uint32_t i = 0; node->scope && i < node->scope->variables.count; i++) {
        const DebugVariable *variable = &node->scope->variables.items[i];
        begin_variable(dwarf, variable, variable->is_parameter ? parameter_tag : DW_TAG_variable,
                       node->instance);
        Whereabouts memory = locate_memory(dwarf, node->instance, variable->index).where;
        if (node->tracks[i].stays.count) {
            add_location_list(dwarf, variable, &node->tracks[i]);
        } else if (memory.kind && memory.kind != IN_SITE) {
            DwarfExpression expression = location_of(dwarf, variable, &memory);
            add_expression(dwarf, DW_AT_location, &expression);
        }
        end_entry(dwarf);
    }
}
