/* The entries of types. Only those that something refers to are written. */
#include "backend/dwarf/writer.h"

static const struct {
    DwarfTag tag;
    DwarfEncoding encoding;
} kinds[] = {
    [DEBUG_BOOLEAN] = {DW_TAG_base_type, DW_ATE_boolean},
    [DEBUG_SIGNED] = {DW_TAG_base_type, DW_ATE_signed},
    [DEBUG_UNSIGNED] = {DW_TAG_base_type, DW_ATE_unsigned},
    [DEBUG_SIGNED_CHARACTER] = {DW_TAG_base_type, DW_ATE_signed_char},
    [DEBUG_UNSIGNED_CHARACTER] = {DW_TAG_base_type, DW_ATE_unsigned_char},
    [DEBUG_FLOAT] = {DW_TAG_base_type, DW_ATE_float},
    [DEBUG_COMPLEX_FLOAT] = {DW_TAG_base_type, DW_ATE_complex_float},
    [DEBUG_COMPLEX_INTEGER] = {DW_TAG_base_type, DW_ATE_lo_user},
    [DEBUG_POINTER] = {.tag = DW_TAG_pointer_type},
    [DEBUG_CONST] = {.tag = DW_TAG_const_type},
    [DEBUG_VOLATILE] = {.tag = DW_TAG_volatile_type},
    [DEBUG_RESTRICT] = {.tag = DW_TAG_restrict_type},
    [DEBUG_ATOMIC] = {.tag = DW_TAG_atomic_type},
    [DEBUG_TYPEDEF] = {.tag = DW_TAG_typedef},
    [DEBUG_ARRAY] = {.tag = DW_TAG_array_type},
    [DEBUG_VECTOR] = {.tag = DW_TAG_array_type},
    [DEBUG_STRUCT] = {.tag = DW_TAG_structure_type},
    [DEBUG_UNION] = {.tag = DW_TAG_union_type},
    [DEBUG_ENUM] = {.tag = DW_TAG_enumeration_type},
    [DEBUG_FUNCTION] = {.tag = DW_TAG_subroutine_type},
};

uint32_t type_label(Dwarf *dwarf, const DebugType *type)
{
    if (!type)
        return 0;
    MapValue *label = map_place(&dwarf->arena, &dwarf->type_labels, type->index);
    if (!label->number) {
        label->number = ++dwarf->label_count;
        vector_push(&dwarf->arena, &dwarf->pending_types, type);
    }
    return label->number;
}

/* The length of a variable-length array is its size over that of an element. */
static void add_variable_length(Dwarf *dwarf, const DebugType *array, const DebugInstance *instance)
{
    DwarfExpression length = {0};
    if (!push_frame_variable(dwarf, &length, instance, array->size_variable))
        return;
    if (array->element_size)
        add_with_number(&length, DW_OP_consts, array->element_size);
    else if (!push_frame_variable(dwarf, &length, instance, array->element_size_variable))
        return;
    add_byte(&length, DW_OP_div);
    add_expression(dwarf, DW_AT_count, &length);
}

static void write_bounds(Dwarf *dwarf, const DebugType *array, const DebugInstance *instance)
{
    begin_entry(dwarf, DW_TAG_subrange_type, false);
    if (array->is_complete)
        add_number(dwarf, DW_AT_count, array->length);
    else if (instance)
        add_variable_length(dwarf, array, instance);
    end_entry(dwarf);
}

static void write_member(Dwarf *dwarf, const DebugType *type, const DebugMember *member)
{
    DwarfTag tag = type->kind == DEBUG_ENUM       ? DW_TAG_enumerator
                   : type->kind == DEBUG_FUNCTION ? DW_TAG_formal_parameter
                                                  : DW_TAG_member;
    begin_entry(dwarf, tag, false);
    add_text(dwarf, DW_AT_name, member->name ? member->name->text : NULL);
    add_reference(dwarf, DW_AT_type, type_label(dwarf, member->type));
    if (tag == DW_TAG_enumerator) {
        buffer_format(add_attribute(dwarf, DW_AT_const_value, DW_FORM_sdata), "\t.sleb128 %ld\n",
                      member->number);
    } else if (member->bit_width) {
        add_number(dwarf, DW_AT_bit_size, member->bit_width);
        add_number(dwarf, DW_AT_data_bit_offset, member->number);
    } else if (tag == DW_TAG_member) {
        add_number(dwarf, DW_AT_data_member_location, member->number / 8);
    }
    end_entry(dwarf);
}

static void write_type(Dwarf *dwarf, const DebugType *type, uint32_t label, uint32_t base,
                       const DebugInstance *instance)
{
    DwarfTag tag = kinds[type->kind].tag;
    bool is_tagged = type->kind >= DEBUG_STRUCT && type->kind <= DEBUG_ENUM;
    bool has_children = tag == DW_TAG_array_type || type->members.count || type->is_variadic;
    label_entry(dwarf, label);
    begin_entry(dwarf, tag, has_children);
    add_text(dwarf, DW_AT_name, type->name);
    add_reference(dwarf, DW_AT_type, base);
    add_position(dwarf, DW_AT_decl_file, DW_AT_decl_line, type->location);
    if (type->size || (is_tagged && type->is_complete))
        add_number(dwarf, DW_AT_byte_size, type->size);
    if (kinds[type->kind].encoding)
        add_number(dwarf, DW_AT_encoding, kinds[type->kind].encoding);
    add_flag(dwarf, DW_AT_declaration, is_tagged && !type->is_complete);
    add_flag(dwarf, DW_AT_prototyped, type->kind == DEBUG_FUNCTION && type->is_complete);
    add_flag(dwarf, DW_AT_GNU_vector, type->kind == DEBUG_VECTOR);
    end_entry(dwarf);

    if (tag == DW_TAG_array_type)
        write_bounds(dwarf, type, instance);
    for_each (member, &type->members)
        write_member(dwarf, type, member);
    if (type->is_variadic) {
        begin_entry(dwarf, DW_TAG_unspecified_parameters, false);
        end_entry(dwarf);
    }
    if (has_children)
        end_children(dwarf);
}

void write_pending_types(Dwarf *dwarf)
{
    for (uint32_t i = 0; i < dwarf->pending_types.count; i++) {
        const DebugType *type = dwarf->pending_types.items[i];
        write_type(dwarf, type, type_label(dwarf, type), type_label(dwarf, type->base), NULL);
    }
}

uint32_t local_type_label(Dwarf *dwarf, const DebugType *type, const DebugInstance *instance)
{
    if (!type || !type->is_variably_modified || !instance)
        return type_label(dwarf, type);
    uint32_t base = local_type_label(dwarf, type->base, instance), label = ++dwarf->label_count;
    write_type(dwarf, type, label, base, instance);
    return label;
}
