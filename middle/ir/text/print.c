/* Prints the text form of the IR. What is the default, or follows from the rest, is left out. */
#include "middle/ir/text.h"
#include "middle/ir/text/spelling.h"

#include <inttypes.h>

static void print_type(Buffer *out, Type type)
{
    buffer_string(out, type_words[lane_type(type)]);
    if (is_vector(type))
        buffer_format(out, "x%u", lane_count(type));
}

/* Prints nothing for the first word of a list, which is the default. */
static void print_word(Buffer *out, const char *const *words, unsigned index)
{
    if (index)
        buffer_format(out, " %s", words[index]);
}

static void print_flags(Buffer *out, const char *const *words, uint32_t flags)
{
    for (unsigned bit = 0; words[bit]; bit++)
        if (flags >> bit & 1)
            buffer_format(out, " %s", words[bit]);
}

static void print_string(Buffer *out, const char *prefix, const char *text)
{
    buffer_string(out, prefix);
    buffer_quoted(out, text, strlen(text));
}

static void print_symbol_name(Buffer *out, const char *prefix, const Symbol *symbol)
{
    const char *text = symbol->name->text, *end = text;
    while (is_word_character(*end))
        end++;
    buffer_format(out, "%s@", prefix);
    if (*end || end == text)
        print_string(out, "", text);
    else
        buffer_string(out, text);
}

/* In a function that was read from text, what passes add is marked "new" to keep names apart. */
static void print_value_name(Buffer *out, const Function *fn, Value value)
{
    if (value < fn->value_names.count && fn->value_names.items[value])
        buffer_format(out, "%%%s", fn->value_names.items[value]->text);
    else
        buffer_format(out, "%%%s%u", entry_block(fn)->name ? "new" : "", value);
}

static void print_block_name(Buffer *out, const Function *fn, const Block *block)
{
    if (block->name)
        buffer_string(out, block->name->text);
    else
        buffer_format(out, "%s%u", entry_block(fn)->name ? "new" : "b", block->index);
}

/* Finite floats and doubles are decimal; what no host number holds exactly is given by its bits. */
static void print_constant(Buffer *out, const Function *fn, Value value)
{
    Type type = type_of(fn, value);
    Payload payload = *payload_of(fn, value);
    float single;
    double number;
    memcpy(&single, &payload, sizeof single);
    memcpy(&number, &payload, sizeof number);
    if (type == TYPE_I1)
        buffer_integer(out, (int64_t)payload.bits.low);
    else if (is_integer_constant(fn, value))
        buffer_integer(out, signed_value(fn, value));
    else if (type == TYPE_F32 && single - single == 0)
        buffer_format(out, "%.9g", single);
    else if (type == TYPE_F64 && number - number == 0)
        buffer_format(out, "%.17g", number);
    else if (payload.bits.high)
        buffer_format(out, "0x%" PRIx64 "%016" PRIx64, payload.bits.high, payload.bits.low);
    else
        buffer_format(out, "0x%" PRIx64, payload.bits.low);
}

/* A constant shows its type unless that is `implied`. */
static void print_operand(Buffer *out, const Function *fn, Value value, Type implied)
{
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_SYMBOL) {
        print_symbol_name(out, "", payload_of(fn, value)->symbol);
        return;
    }
    if (opcode != OP_CONSTANT && opcode != OP_UNDEFINED) {
        print_value_name(out, fn, value);
        return;
    }
    if (type_of(fn, value) != implied) {
        print_type(out, type_of(fn, value));
        buffer_char(out, ' ');
    }
    if (opcode == OP_CONSTANT)
        print_constant(out, fn, value);
    else
        buffer_string(out, "undefined");
}

static void print_aggregate(Buffer *out, const Aggregate *aggregate)
{
    buffer_format(out, " byval(%" PRIu64 " align %u", aggregate->size, aggregate->alignment);
    if (aggregate->member_alignment != aggregate->alignment)
        buffer_format(out, " member_align %u", aggregate->member_alignment);
    if (aggregate->is_complex)
        buffer_string(out, " complex");
    if (aggregate->has_gaps)
        buffer_string(out, " gaps");
    for (uint32_t i = 0; i < aggregate->field_count; i++) {
        const AggregateField *field = &aggregate->fields[i];
        buffer_string(out, ", ");
        print_type(out, field->type);
        buffer_format(out, " %u%s", field->offset, field->is_bit_field ? " bits" : "");
    }
    buffer_char(out, ')');
}

static void print_passing(Buffer *out, const Parameter *parameter)
{
    print_word(out, extension_words, parameter->extension);
    if (parameter->is_one_lane)
        buffer_string(out, " one_lane");
    if (parameter->is_unnamed)
        buffer_string(out, " unnamed");
    if (parameter->aggregate)
        print_aggregate(out, parameter->aggregate);
    if (parameter->place.kind != PLACE_NONE)
        buffer_format(out, " %s %u", parameter->place.kind == PLACE_STACK ? "stack" : "register",
                      parameter->place.number);
}

static void print_parameter(Buffer *out, const char *prefix, const Parameter *parameter)
{
    buffer_string(out, prefix);
    print_type(out, parameter->type);
    print_passing(out, parameter);
}

/* What follows the parameters. A call's own type already shows a plain result. */
static void print_signature_end(Buffer *out, const Signature *signature, bool is_call)
{
    buffer_char(out, ')');
    const Parameter *results = signature->results;
    bool is_shown = is_call && signature->result_count == 1 && !results->extension &&
                    !results->is_one_lane && !results->place.kind;
    for (uint32_t i = 0; !is_shown && i < signature->result_count; i++)
        print_parameter(out, i ? ", " : " -> ", &results[i]);
    if (signature->is_variadic)
        buffer_string(out, " variadic");
    if (signature->returns_aggregate)
        buffer_string(out, " returns_aggregate");
    if (signature->is_lowered)
        buffer_format(out, " lowered(%u, %u)", signature->stack_size, signature->stack_alignment);
}

static void print_call(Buffer *out, const Function *fn, Value call)
{
    const Signature *signature = payload_of(fn, call)->signature;
    buffer_char(out, ' ');
    print_operand(out, fn, operand(fn, call, 0), TYPE_VOID);
    buffer_char(out, '(');
    for (uint32_t i = 0; i + 1 < operand_count(fn, call); i++) {
        buffer_string(out, i ? ", " : "");
        print_operand(out, fn, operand(fn, call, i + 1), TYPE_VOID);
        if (i < signature->parameter_count)
            print_passing(out, &signature->parameters[i]);
    }
    print_signature_end(out, signature, true);
}

static void print_phi(Buffer *out, const Function *fn, Value phi)
{
    const Block *block = block_of(fn, phi);
    for (uint32_t i = 0; i < MIN(operand_count(fn, phi), block->predecessors.count); i++) {
        buffer_string(out, i ? ", [" : " [");
        print_block_name(out, fn, predecessor(block, i));
        buffer_string(out, ": ");
        print_operand(out, fn, operand(fn, phi, i), type_of(fn, phi));
        buffer_char(out, ']');
    }
}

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

static void print_payload(Buffer *out, const Instruction *instruction)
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

static void print_successors(Buffer *out, const Function *fn, const Instruction *terminator)
{
    for (uint32_t i = 0; i < terminator->block->successors.count; i++) {
        buffer_string(out, i || terminator->operand_count ? ", " : " ");
        print_block_name(out, fn, successor(terminator->block, i));
        if (terminator->opcode == OP_SWITCH && i > 0) {
            SwitchCase range = terminator->payload.cases[i - 1];
            buffer_format(out, " if %" PRId64, range.low);
            if (range.high != range.low)
                buffer_format(out, " to %" PRId64, range.high);
        }
    }
}

static void print_instruction(Buffer *out, const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    Opcode opcode = instruction->opcode;
    buffer_string(out, "    ");
    if (instruction->type != TYPE_VOID || instruction->first_use) {
        print_value_name(out, fn, value);
        buffer_string(out, " = ");
    }
    buffer_string(out, opcode_info[opcode].text);
    print_flags(out, flag_words, instruction->flags);

    Type stated = is_comparison(opcode) ? type_of(fn, operand(fn, value, 0)) : instruction->type;
    if (!always_gives_pointer(opcode) && (stated != TYPE_VOID || instruction->first_use)) {
        buffer_char(out, ' ');
        print_type(out, stated);
    }

    if (opcode == OP_CALL) {
        print_call(out, fn, value);
    } else if (opcode == OP_PHI) {
        print_phi(out, fn, value);
    } else {
        for (uint32_t i = 0; i < instruction->operand_count; i++) {
            buffer_string(out, i ? ", " : " ");
            print_operand(out, fn, operand(fn, value, i), implied_type(opcode, stated));
        }
    }
    print_payload(out, instruction);
    if (opcode_has(opcode, OPCODE_TERMINATES))
        print_successors(out, fn, instruction);
    buffer_char(out, '\n');
}

static void print_attributes(Buffer *out, const Symbol *symbol)
{
    print_word(out, linkage_words, symbol->linkage);
    print_word(out, visibility_words, symbol->visibility);
    print_flags(out, symbol_flag_words, symbol->flags & ~(symbol->body ? SYMBOL_DEFINED : 0));
    if (symbol->size)
        buffer_format(out, " size %" PRIu64, symbol->size);
    if (symbol->alignment)
        buffer_format(out, " align %u", symbol->alignment);
    if (symbol->constructor_priority || symbol->destructor_priority)
        buffer_format(out, " priorities %u %u", symbol->constructor_priority,
                      symbol->destructor_priority);
    if (symbol->c_type)
        print_string(out, " type ", symbol->c_type->text);
    if (symbol->section)
        print_string(out, " section ", symbol->section);
    if (symbol->alias_of)
        print_symbol_name(out, " alias ", symbol->alias_of);
    if (symbol->byte_count) {
        buffer_string(out, " bytes ");
        buffer_quoted(out, symbol->bytes, symbol->byte_count);
    }
    for_each (relocation, &symbol->relocations) {
        buffer_format(out, " at %" PRIu64 " %u", relocation->offset, relocation->size);
        print_symbol_name(out, " ", relocation->target);
        if (relocation->base)
            print_symbol_name(out, " minus ", relocation->base);
        if (relocation->addend)
            buffer_format(out, " + %" PRId64, relocation->addend);
    }
}

static void print_function_head(Buffer *out, const Function *fn)
{
    print_symbol_name(out, "func ", fn->symbol);
    buffer_char(out, '(');
    for (uint32_t i = 0; i < fn->parameters.count; i++) {
        buffer_string(out, i ? ", " : "");
        print_value_name(out, fn, fn->parameters.items[i]);
        print_parameter(out, ": ", &fn->signature->parameters[i]);
        print_flags(out, flag_words, instruction_of(fn, fn->parameters.items[i])->flags);
    }
    print_signature_end(out, fn->signature, false);
    print_attributes(out, fn->symbol);
    if (fn->calls_returns_twice)
        buffer_string(out, " calls_returns_twice");
    for_each (label, &fn->labels)
        print_symbol_name(out, " label ", *label);
    buffer_string(out, " {\n");
}

void print_function(Buffer *out, const Function *fn)
{
    print_function_head(out, fn);
    for_each (slot, &fn->slots)
        if (is_used(fn, *slot))
            print_instruction(out, fn, *slot);
    for_each_block (block, fn) {
        print_block_name(out, fn, block);
        buffer_char(out, ':');
        print_flags(out, loop_hint_words, block->loop_hints);
        if (block->label)
            print_symbol_name(out, " label ", block->label);
        buffer_char(out, '\n');
        for_each_instruction (value, fn, block)
            print_instruction(out, fn, value);
    }
    buffer_string(out, "}\n");
}

void print_module(Buffer *out, const Module *module)
{
    for_each (text, &module->assembly) {
        print_string(out, "asm ", *text);
        buffer_char(out, '\n');
    }
    for_each (item, &module->symbols) {
        const Symbol *symbol = *item;
        if (symbol->body)
            continue;
        buffer_string(out, symbol_kind_words[symbol->kind]);
        print_symbol_name(out, " ", symbol);
        print_attributes(out, symbol);
        buffer_char(out, '\n');
    }
    for_each (symbol, &module->symbols) {
        if ((*symbol)->body) {
            buffer_char(out, '\n');
            print_function(out, (*symbol)->body);
        }
    }
}
