/* Prints the text form of the IR. What is the default, or follows from the rest, is left out. */
#include "middle/ir/text.h"
#include "middle/ir/text/printer.h"
#include "middle/ir/text/spelling.h"

#include <inttypes.h>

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

/* Whether a call's own type says all about its result. */
static bool has_plain_result(const Signature *signature)
{
    const Parameter *result = signature->results;
    return signature->result_count == 1 && !result->extension && !result->is_one_lane &&
           !result->place.kind;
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
    buffer_char(out, ')');
    if (!has_plain_result(signature))
        print_results(out, signature);
    print_convention(out, signature);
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
    buffer_char(out, ')');
    print_results(out, fn->signature);
    print_convention(out, fn->signature);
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
