/* What an instruction says after its operands, both ways: first printed, and then read. */
#include "middle/ir/text/printer.h"
#include "middle/ir/text/reader.h"
#include "middle/ir/text/spelling.h"

#include <inttypes.h>

static void print_access(Buffer *out, Access access)
{
    if (access.alignment)
        buffer_format(out, " align %u", access.alignment);
    if (access.alias_class)
        buffer_format(out, " alias %s", alias_class_words[access.alias_class]);
    if (access.member)
        buffer_format(out, " member %u", access.member);
    print_word(out, ordering_words, access.ordering);
}

static void print_assembly(Buffer *out, const InlineAssembly *assembly)
{
    print_string(out, " text ", assembly->text);
    for (uint32_t i = 0; i < assembly->operand_count; i++) {
        const AssemblyOperand *item = &assembly->operands[i];
        print_string(out, i < assembly->output_count ? " output " : " input ", item->constraint);
        buffer_char(out, ' ');
        print_type(out, item->type);
        buffer_format(out, " %d%s%s", item->operand, item->is_early_clobber ? " early" : "",
                      item->is_memory ? " memory" : "");
        if (item->variable)
            print_string(out, " variable ", item->variable);
    }
    for (uint32_t i = 0; i < assembly->clobber_count; i++)
        print_string(out, " clobber ", assembly->clobbers[i]);
}

void print_payload(Buffer *out, const Instruction *instruction)
{
    const Payload *payload = &instruction->payload;
    switch (opcode_info[instruction->opcode].payload) {
    case PAYLOAD_SYMBOL: print_symbol_name(out, " of ", payload->symbol); break;
    case PAYLOAD_C_TYPE: print_string(out, " type ", payload->c_type->text); break;
    case PAYLOAD_INDEX: buffer_format(out, " index %u", payload->index); break;
    case PAYLOAD_ACCESS: print_access(out, payload->access); break;
    case PAYLOAD_PARAMETER: print_parameter(out, " as ", payload->parameter); break;
    case PAYLOAD_ASSEMBLY: print_assembly(out, payload->assembly); break;
    case PAYLOAD_REGION:
        buffer_format(out, " as %s align %u", region_info[payload->region.kind].text,
                      payload->region.alignment);
        break;
    case PAYLOAD_SLOT:
        if (instruction->opcode == OP_SLOT)
            buffer_format(out, " size %" PRIu64, payload->slot.size);
        buffer_format(out, " align %" PRIu64, payload->slot.alignment);
        break;
    case PAYLOAD_LANES:
        for (unsigned i = 0; i < lane_count(instruction->type); i++)
            buffer_format(out, "%s %u", i ? "" : " lanes", payload->lanes[i]);
        break;
    case PAYLOAD_GEP:
        if (instruction->operand_count > 1)
            buffer_format(out, " * %" PRId64, payload->gep.scale);
        if (payload->gep.offset)
            buffer_format(out, " + %" PRId64, payload->gep.offset);
        break;
    default: break;
    }
}

static Access read_access(Reader *reader)
{
    Access access = {.alignment = accept_text(reader, "align") ? read_alignment(reader) : 1};
    if (accept_text(reader, "alias")) {
        int alias_class = accept_one_of(reader, alias_class_words);
        if (alias_class < 0)
            reject_input(reader, "expected an alias class");
        access.alias_class = alias_class;
    }
    if (accept_text(reader, "member"))
        access.member = read_integer(reader, 0, UINT32_MAX);
    int ordering = accept_one_of(reader, ordering_words);
    access.ordering = MAX(ordering, 0);
    return access;
}

static AssemblyOperand read_assembly_operand(Reader *reader, uint32_t available)
{
    AssemblyOperand item = {.constraint = read_string(reader, NULL)};
    accept_type(reader, &item.type);
    item.operand = (int32_t)read_integer(reader, -1, (int64_t)available - 1);
    item.is_early_clobber = accept_text(reader, "early");
    item.is_memory = accept_text(reader, "memory");
    if (accept_text(reader, "variable"))
        item.variable = read_string(reader, NULL);
    return item;
}

static const InlineAssembly *read_assembly(Reader *reader, uint32_t operand_count)
{
    Arena *arena = &reader->module->arena;
    expect_text(reader, "text");
    const char *text = read_string(reader, NULL);
    Vector(AssemblyOperand) operands = {0};
    while (accept_text(reader, "output"))
        vector_push(arena, &operands, read_assembly_operand(reader, operand_count));
    uint32_t output_count = operands.count;
    while (accept_text(reader, "input"))
        vector_push(arena, &operands, read_assembly_operand(reader, operand_count));
    Vector(const char *) clobbers = {0};
    while (accept_text(reader, "clobber"))
        vector_push(arena, &clobbers, read_string(reader, NULL));

    InlineAssembly assembly = {
        .text = text,
        .operands = operands.items,
        .operand_count = operands.count,
        .output_count = output_count,
        .clobbers = clobbers.items,
        .clobber_count = clobbers.count,
    };
    return arena_copy(arena, &assembly, sizeof assembly);
}

static const uint8_t *read_lanes(Reader *reader, unsigned count)
{
    uint8_t *lanes = arena_array(&reader->module->arena, uint8_t, count);
    expect_text(reader, "lanes");
    for (unsigned i = 0; i < count; i++)
        lanes[i] = read_integer(reader, 0, UINT8_MAX);
    return lanes;
}

static ParallelRegion read_region(Reader *reader)
{
    expect_text(reader, "as");
    const Name *word = read_word(reader);
    RegionKind kind = 0;
    while (strcmp(word->text, region_info[kind].text) != 0)
        if (++kind == REGION_KIND_COUNT)
            reject_input(reader, "unknown kind of region");
    expect_text(reader, "align");
    return (ParallelRegion){kind, read_integer(reader, 0, UINT32_MAX)};
}

void read_payload(Reader *reader, Instruction *instruction)
{
    Payload *payload = &instruction->payload;
    switch (opcode_info[instruction->opcode].payload) {
    case PAYLOAD_ACCESS: payload->access = read_access(reader); break;
    case PAYLOAD_ASSEMBLY:
        payload->assembly = read_assembly(reader, instruction->operand_count);
        break;
    case PAYLOAD_LANES: payload->lanes = read_lanes(reader, lane_count(instruction->type)); break;
    case PAYLOAD_REGION: payload->region = read_region(reader); break;
    case PAYLOAD_SYMBOL:
        expect_text(reader, "of");
        payload->symbol = read_symbol(reader, SYMBOL_DATA);
        break;
    case PAYLOAD_C_TYPE:
        expect_text(reader, "type");
        payload->c_type = read_quoted_name(reader);
        break;
    case PAYLOAD_INDEX:
        expect_text(reader, "index");
        payload->index = read_integer(reader, 0, UINT8_MAX);
        break;
    case PAYLOAD_PARAMETER: {
        expect_text(reader, "as");
        Parameter parameter = read_parameter(reader);
        payload->parameter = arena_copy(&reader->module->arena, &parameter, sizeof parameter);
        break;
    }
    case PAYLOAD_SLOT:
        payload->slot.size = accept_text(reader, "size") ? read_integer(reader, 0, INT64_MAX) : 0;
        payload->slot.alignment = accept_text(reader, "align") ? read_alignment(reader) : 1;
        break;
    case PAYLOAD_GEP:
        if (instruction->operand_count > 1)
            payload->gep.scale =
                accept_text(reader, "*") ? read_integer(reader, INT64_MIN, INT64_MAX) : 1;
        if (accept_text(reader, "+"))
            payload->gep.offset = read_integer(reader, INT64_MIN, INT64_MAX);
        break;
    default: break;
    }
}
