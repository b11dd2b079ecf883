/* Reads the blocks and instructions of a function in text form.
 *
 * A value that is used before its definition gets a placeholder. Phi operands and the types of
 * call arguments are filled in at the end, when all edges and types are known. */
#include "middle/ir/builder.h"
#include "middle/ir/text/reader.h"
#include "middle/ir/text/spelling.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct PhiInput {
    Value phi, input;
    const Block *from;
} PhiInput;

typedef struct Body {
    Reader *reader;
    Function *fn;
    Arena *scratch;
    Block *block;
    Map values, blocks;    /* by name */
    Map definitions;       /* by placeholder */
    BlockList block_order; /* as they are defined */
    ValueList placeholders, calls;
    Vector(PhiInput) phi_inputs;
} Body;

static void name_value(Body *body, Value value, const Name *name)
{
    vector_extend(&body->fn->arena, &body->fn->value_names, value + 1);
    body->fn->value_names.items[value] = name;
    map_place(body->scratch, &body->values, pointer_key(name))->number = value;
}

static void define_value(Body *body, Value value, const Name *name)
{
    Value placeholder = map_get(&body->values, pointer_key(name)).number;
    if (placeholder && opcode_of(body->fn, placeholder) != OP_DELETED)
        reject_input(body->reader, "'%%%s' is defined twice", name->text);
    if (placeholder) {
        replace_uses(body->fn, placeholder, value);
        map_place(body->scratch, &body->definitions, placeholder)->number = value;
    }
    name_value(body, value, name);
}

static Value named_value(Body *body, const Name *name)
{
    Value value = map_get(&body->values, pointer_key(name)).number;
    if (!value) {
        value = create_instruction(body->fn, OP_DELETED, TYPE_VOID, 0, NULL);
        name_value(body, value, name);
        vector_push(body->scratch, &body->placeholders, value);
    }
    return value;
}

static Block *named_block(Body *body, const Name *name)
{
    MapValue *place = map_place(body->scratch, &body->blocks, pointer_key(name));
    if (!place->pointer) {
        Block *block = entry_block(body->fn)->name ? create_block(body->fn) : entry_block(body->fn);
        block->name = name;
        place->pointer = block;
    }
    return place->pointer;
}

static Uint128 read_bits(Reader *reader, Type type)
{
    Uint128 bits = 0;
    if (peek_character(reader) == '0' && reader->next[1] == 'x') {
        for (reader->next += 2; isxdigit((unsigned char)*reader->next); reader->next++)
            bits = bits << 4 | (isdigit(*reader->next) ? *reader->next - '0'
                                                       : tolower(*reader->next) - 'a' + 10);
        return bits;
    }
    if (!is_float(type))
        return (Uint128)read_integer(reader, INT64_MIN, INT64_MAX);

    char *end = (char *)reader->next;
    if (type == TYPE_F32 && *end != '\n')
        memcpy(&bits, &(float){strtof(reader->next, &end)}, sizeof(float));
    else if (type == TYPE_F64 && *end != '\n')
        memcpy(&bits, &(double){strtod(reader->next, &end)}, sizeof(double));
    if (end == reader->next)
        reject_input(reader, "expected a floating-point constant");
    reader->next = end;
    return bits;
}

static bool at_operand(Reader *reader)
{
    const char *start = reader->next;
    char next = peek_character(reader);
    Type type;
    bool found = next == '%' || next == '@' || next == '-' || isdigit((unsigned char)next) ||
                 accept_text(reader, "undefined") || accept_type(reader, &type);
    reader->next = start;
    return found;
}

static Value read_operand(Body *body, Type type, SymbolKind assumed)
{
    Reader *reader = body->reader;
    if (accept_text(reader, "%"))
        return named_value(body, read_word(reader));
    if (peek_character(reader) == '@')
        return symbol_address(body->fn, read_symbol(reader, assumed));
    accept_type(reader, &type);
    if (type == TYPE_VOID)
        reject_input(reader, "expected a value, or a constant with its type");
    if (accept_text(reader, "undefined"))
        return undefined_value(body->fn, type);
    if (is_vector(type))
        reject_input(reader, "a constant cannot be a vector");
    return constant_from_bits(body->fn, type, read_bits(reader, type));
}

static void read_call(Body *body, Value call)
{
    Reader *reader = body->reader;
    Function *fn = body->fn;
    Arena *arena = &fn->module->arena;
    append_operand(fn, call, read_operand(body, TYPE_VOID, SYMBOL_FUNCTION));
    expect_text(reader, "(");
    Vector(Parameter) parameters = {0};
    while (!accept_text(reader, ")")) {
        if (parameters.count)
            expect_text(reader, ",");
        append_operand(fn, call, read_operand(body, TYPE_VOID, SYMBOL_DATA));
        vector_push(arena, &parameters, (Parameter){0});
        read_passing(reader, &vector_last(&parameters));
    }
    Signature *signature = arena_new(arena, Signature);
    *signature = (Signature){.parameters = parameters.items, .parameter_count = parameters.count};
    read_signature_end(reader, signature);
    if (!signature->result_count && type_of(fn, call) != TYPE_VOID) {
        signature->results =
            arena_copy(arena, &(Parameter){.type = type_of(fn, call)}, sizeof(Parameter));
        signature->result_count = 1;
    }
    payload_of(fn, call)->signature = signature;
    vector_push(body->scratch, &body->calls, call);
}

static void read_phi(Body *body, Value phi)
{
    Reader *reader = body->reader;
    for (bool more = peek_character(reader) == '['; more; more = accept_text(reader, ",")) {
        expect_text(reader, "[");
        const Block *from = named_block(body, read_word(reader));
        expect_text(reader, ":");
        Value input = read_operand(body, type_of(body->fn, phi), SYMBOL_DATA);
        expect_text(reader, "]");
        vector_push(body->scratch, &body->phi_inputs, (PhiInput){phi, input, from});
    }
    for (uint32_t i = 0; i < body->block->predecessors.count; i++)
        append_operand(body->fn, phi, NO_VALUE);
}

/* Where no type is stated, that of a first operand which is already defined will do. */
static void read_operands(Body *body, Value value, Type stated)
{
    Reader *reader = body->reader;
    Function *fn = body->fn;
    Instruction *instruction = instruction_of(fn, value);
    TypingRule typing = opcode_info[instruction->opcode].typing;
    bool infers =
        typing == TYPING_INTEGER || typing == TYPING_FLOAT || is_comparison(instruction->opcode);
    bool terminates =
        opcode_has(instruction->opcode, OPCODE_TERMINATES) && instruction->opcode != OP_RETURN;
    for (bool more = instruction->opcode != OP_JUMP && at_operand(reader); more;
         more = !terminates && accept_text(reader, ",")) {
        append_operand(fn, value,
                       read_operand(body, implied_type(instruction->opcode, stated), SYMBOL_DATA));
        if (infers && stated == TYPE_VOID)
            stated = type_of(fn, operand(fn, value, 0));
    }
    instruction->type = is_comparison(instruction->opcode) ? comparison_type(stated) : stated;
}

static void read_successors(Body *body, Instruction *terminator)
{
    Reader *reader = body->reader;
    Vector(SwitchCase) cases = {0};
    for (bool more = terminator->opcode == OP_JUMP || accept_text(reader, ","); more;
         more = accept_text(reader, ",")) {
        add_edge(body->fn, body->block, named_block(body, read_word(reader)));
        if (terminator->opcode == OP_SWITCH && body->block->successors.count > 1) {
            expect_text(reader, "if");
            int64_t low = read_integer(reader, INT64_MIN, INT64_MAX);
            int64_t high = accept_text(reader, "to") ? read_integer(reader, low, INT64_MAX) : low;
            vector_push(&reader->module->arena, &cases, (SwitchCase){low, high});
        }
    }
    terminator->payload.cases = cases.items;
}

static Opcode read_opcode(Reader *reader)
{
    for (int opcode = OP_SLOT; opcode < OPCODE_COUNT; opcode++)
        if (accept_text(reader, opcode_info[opcode].text))
            return opcode;
    reject_input(reader, "expected an instruction");
}

/* `name` is null for an instruction whose value has none. */
static void read_instruction(Body *body, const Name *name)
{
    Reader *reader = body->reader;
    Function *fn = body->fn;
    Location location = reader_location(reader);
    Opcode opcode = read_opcode(reader);
    if (opcode != OP_SLOT && !body->block)
        reject_input(reader, "an instruction must follow a block's label");
    Value value = opcode == OP_SLOT ? create_slot(fn, 0, 1)
                                    : create_instruction(fn, opcode, TYPE_VOID, 0, NULL);
    Instruction *instruction = instruction_of(fn, value);
    instruction->origin.location = location;
    instruction->flags = accept_flags(reader, flag_words);
    if (always_gives_pointer(opcode))
        instruction->type = TYPE_POINTER;
    else if (name)
        accept_type(reader, &instruction->type);

    if (opcode == OP_CALL)
        read_call(body, value);
    else if (opcode == OP_PHI)
        read_phi(body, value);
    else if (opcode != OP_SLOT)
        read_operands(body, value, instruction->type);
    read_payload(reader, instruction);
    fn->has_regions |= instruction->opcode == OP_REGION_ENTER;
    if (opcode != OP_SLOT)
        place_at_end(fn, value, body->block);
    if (opcode_has(opcode, OPCODE_TERMINATES))
        read_successors(body, instruction);
    if (name)
        define_value(body, value, name);
}

static void read_line(Body *body)
{
    Reader *reader = body->reader;
    if (accept_text(reader, "%")) {
        const Name *name = read_word(reader);
        expect_text(reader, "=");
        read_instruction(body, name);
        return;
    }
    const char *start = reader->next;
    const Name *word = read_word(reader);
    if (!accept_text(reader, ":")) {
        reader->next = start;
        read_instruction(body, NULL);
        return;
    }
    Block *block = named_block(body, word);
    if (block->first || (body->block && !body->block->first))
        reject_input(reader, "a block is empty or defined twice");
    block->loop_hints = accept_flags(reader, loop_hint_words);
    if (accept_text(reader, "label"))
        block->label = read_symbol(reader, SYMBOL_LABEL);
    vector_push(body->scratch, &body->block_order, block);
    body->block = block;
}

static void connect_phi_input(Body *body, const PhiInput *item)
{
    Function *fn = body->fn;
    Value defined = map_get(&body->definitions, item->input).number;
    for_each (edge, &item->from->successors) {
        if (edge->block == block_of(fn, item->phi) && edge->index < operand_count(fn, item->phi) &&
            !operand(fn, item->phi, edge->index)) {
            set_operand(fn, item->phi, edge->index, defined ? defined : item->input);
            return;
        }
    }
    reject_input(body->reader, "a phi has an operand for no edge from '%s'",
                 item->from->name->text);
}

static void finish_body(Body *body)
{
    Function *fn = body->fn;
    for_each (placeholder, &body->placeholders)
        if (!map_get(&body->definitions, *placeholder).number)
            reject_input(body->reader, "'%%%s' is never defined",
                         fn->value_names.items[*placeholder]->text);
    for_each (block, &fn->blocks)
        if (!(*block)->first)
            reject_input(body->reader, "block '%s' is empty or never defined",
                         (*block)->name ? (*block)->name->text : "entry");
    for (uint32_t i = 0; i < fn->blocks.count; i++)
        (fn->blocks.items[i] = body->block_order.items[i])->index = i;

    for_each (item, &body->phi_inputs)
        connect_phi_input(body, item);
    for_each (call, &body->calls) {
        Parameter *parameters = (Parameter *)payload_of(fn, *call)->signature->parameters;
        for (uint32_t i = 1; i < operand_count(fn, *call); i++)
            parameters[i - 1].type = type_of(fn, operand(fn, *call, i));
    }
}

void read_body(Reader *reader, Function *fn, const Name *const *parameter_names)
{
    Body body = {.reader = reader, .fn = fn, .scratch = scratch_of(fn)};
    for (uint32_t i = 0; i < fn->parameters.count; i++)
        define_value(&body, fn->parameters.items[i], parameter_names[i]);
    for (end_line(reader); !accept_text(reader, "}"); end_line(reader))
        read_line(&body);
    finish_body(&body);
}
