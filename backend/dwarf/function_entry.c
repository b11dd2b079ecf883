/* The entries of a function that has been printed: itself, its blocks and its inlined calls. */
#include "backend/dwarf/function.h"

static void add_extent(Dwarf *dwarf, CodeRange range)
{
    buffer_format(add_attribute(dwarf, DW_AT_low_pc, DW_FORM_addr), "\t.8byte .Lp%u\n",
                  range.begin);
    buffer_format(add_attribute(dwarf, DW_AT_high_pc, DW_FORM_data4), "\t.4byte .Lp%u-.Lp%u\n",
                  range.end, range.begin);
}

static void add_ranges(Dwarf *dwarf, const ScopeNode *node)
{
    if (node->ranges.count == 1) {
        add_extent(dwarf, node->ranges.items[0]);
        return;
    }
    Buffer *out = &dwarf->range_lists;
    uint32_t label = ++dwarf->label_count, first = dwarf->function->first_label;
    buffer_format(add_attribute(dwarf, DW_AT_ranges, DW_FORM_sec_offset), "\t.4byte .Le%u\n",
                  label);
    buffer_format(out, ".Le%u:\n\t.byte %d\n\t.8byte .Lp%u\n", label, DW_RLE_base_address, first);
    for_each (range, &node->ranges)
        buffer_format(out, "\t.uleb128 %d,.Lp%u-.Lp%u,.Lp%u-.Lp%u\n", DW_RLE_offset_pair,
                      range->begin, first, range->end, first);
    buffer_format(out, "\t.byte %d\n", DW_RLE_end_of_list);
}

/* The description of a function, unless `symbol` is only a part that was taken out of it. */
static const DebugFunction *own_description(const ScopeNode *node, const Symbol *symbol)
{
    return node->instance && node->instance->source->symbol == symbol ? node->instance->source
                                                                      : NULL;
}

static void add_function_attributes(Dwarf *dwarf, const Symbol *symbol,
                                    const DebugFunction *description)
{
    add_text(dwarf, DW_AT_name, (description ? description->name : symbol->name)->text);
    add_flag(dwarf, DW_AT_external, !is_internal(symbol));
    add_position(dwarf, DW_AT_decl_file, DW_AT_decl_line, symbol->location);
    if (description) {
        add_flag(dwarf, DW_AT_prototyped, description->type->is_complete);
        add_reference(dwarf, DW_AT_type, type_label(dwarf, description->type->base));
    }
}

static bool is_inlined_frame(const ScopeNode *node)
{
    return node->parent && node->inlined_call != node->parent->inlined_call;
}

/* Each function that is inlined somewhere needs one entry for its copies to refer to. */
static void write_abstract_entries(Dwarf *dwarf, const ScopeNode *node)
{
    for_each (child, &node->children)
        write_abstract_entries(dwarf, *child);
    if (!is_inlined_frame(node))
        return;
    const Symbol *callee = dwarf->module->inlined_calls.items[node->inlined_call].callee;
    MapValue *label = map_place(&dwarf->arena, &dwarf->abstract_labels, callee->index);
    if (label->number)
        return;
    label_entry(dwarf, label->number = ++dwarf->label_count);
    begin_entry(dwarf, DW_TAG_subprogram, false);
    add_function_attributes(dwarf, callee, own_description(node, callee));
    add_number(dwarf, DW_AT_inline, DW_INL_inlined);
    end_entry(dwarf);
}

static bool has_contents(const ScopeNode *node)
{
    return node->children.count || (node->scope && node->scope->variables.count);
}

static void begin_scope(Dwarf *dwarf, const ScopeNode *node)
{
    begin_entry(dwarf, is_inlined_frame(node) ? DW_TAG_inlined_subroutine : DW_TAG_lexical_block,
                has_contents(node));
    if (is_inlined_frame(node)) {
        InlinedCall call = dwarf->module->inlined_calls.items[node->inlined_call];
        add_reference(dwarf, DW_AT_abstract_origin,
                      map_get(&dwarf->abstract_labels, call.callee->index).number);
        add_position(dwarf, DW_AT_call_file, DW_AT_call_line, call.call.location);
    }
    add_ranges(dwarf, node);
    end_entry(dwarf);
}

/* `parameter_tag` is what the parameters among the node's own variables are written as. */
static void write_contents(Dwarf *dwarf, const ScopeNode *node, DwarfTag parameter_tag)
{
    write_variables(dwarf, node, parameter_tag);
    for_each (child, &node->children) {
        begin_scope(dwarf, *child);
        write_contents(dwarf, *child, DW_TAG_formal_parameter);
    }
    if (has_contents(node))
        end_children(dwarf);
}

void write_function(Dwarf *dwarf, uint32_t last_label)
{
    const FunctionWriter *writer = dwarf->function;
    const Symbol *symbol = writer->function->source->symbol;
    const DebugFunction *description = own_description(writer->root, symbol);
    buffer_format(&dwarf->unit_ranges, "\t.byte %d\n\t.8byte .Lp%u\n\t.uleb128 .Lp%u-.Lp%u\n",
                  DW_RLE_start_length, writer->first_label, last_label, writer->first_label);
    write_abstract_entries(dwarf, writer->root);

    begin_entry(dwarf, DW_TAG_subprogram, has_contents(writer->root));
    add_function_attributes(dwarf, symbol, description);
    add_extent(dwarf, (CodeRange){writer->first_label, last_label});
    add_expression(dwarf, DW_AT_frame_base,
                   &(DwarfExpression){.length = 1, .bytes = {DW_OP_call_frame_cfa}});
    end_entry(dwarf);
    write_contents(dwarf, writer->root, description ? DW_TAG_formal_parameter : DW_TAG_variable);
}
