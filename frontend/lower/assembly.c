/* Inline assembly. An operand that may be a register is one; names become numbers. */
#include "frontend/lower/lowering.h"
#include "support/buffer.h"

typedef struct AssemblyBuilder {
    Lowering *lowering;
    const Statement *statement;
    Arena *arena; /* the module's */
    Vector(AssemblyOperand) operands;
    ValueList inputs;
    LValue *outputs;
} AssemblyBuilder;

static const char *copy_text(const AssemblyBuilder *builder, const char *text)
{
    return arena_string(builder->arena, text, strlen(text));
}

/* The number of the operand called `length` bytes of `name`. */
static uint32_t operand_number(const AssemblyBuilder *builder, const char *name, size_t length)
{
    const AsmStatement *assembly = builder->statement->assembly;
    Context *context = builder->lowering->fn->module->context;
    const Name *wanted = intern(&context->names, name, length);
    uint32_t outputs = assembly->outputs.count;
    for (uint32_t i = 0; i < outputs + assembly->inputs.count; i++)
        if ((i < outputs ? assembly->outputs.items[i] : assembly->inputs.items[i - outputs]).name ==
            wanted)
            return i;
    error_at(context, builder->statement->location, "no operand of this asm is named '%s'",
             wanted->text);
    return 0;
}

/* Appends the number for the `[name]` at `text`, and returns what follows it. */
static const char *append_number(const AssemblyBuilder *builder, Buffer *out, const char *text)
{
    size_t length = strcspn(text + 1, "]");
    buffer_integer(out, operand_number(builder, text + 1, length));
    return text + length + 1 + (text[length + 1] == ']');
}

static const char *take_text(const AssemblyBuilder *builder, Buffer *buffer)
{
    const char *text = copy_text(builder, buffer_text(buffer));
    buffer_free(buffer);
    return text;
}

static bool is_letter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

static const char *lower_text(const AssemblyBuilder *builder)
{
    const AsmStatement *assembly = builder->statement->assembly;
    Buffer out = {0};
    for (const char *text = assembly->text; *text;) {
        char character = *text++;
        if (assembly->is_basic && strchr("%{|}", character))
            buffer_char(&out, '%');
        buffer_char(&out, character);
        if (assembly->is_basic || character != '%')
            continue;
        bool is_escape = *text == '%';
        if (is_escape || is_letter(*text))
            buffer_char(&out, *text++);
        if (*text == '[' && !is_escape)
            text = append_number(builder, &out, text);
    }
    return take_text(builder, &out);
}

static const char *lower_constraint(const AssemblyBuilder *builder, const char *constraint)
{
    Buffer out = {0};
    while (*constraint) {
        if (*constraint == '[')
            constraint = append_number(builder, &out, constraint);
        else if (!strchr("=+&% ", *constraint++))
            buffer_char(&out, constraint[-1]);
    }
    return take_text(builder, &out);
}

/* The register of a `register T x asm("...")` that is the whole of `expression`, or null. */
static const char *register_variable(const AssemblyBuilder *builder, const Expression *expression)
{
    if (expression->kind == EXPRESSION_LOAD)
        expression = expression->operand;
    if (expression->kind != EXPRESSION_NAME ||
        expression->declaration->storage != STORAGE_AUTOMATIC ||
        !expression->declaration->assembly_name)
        return NULL;
    return copy_text(builder, expression->declaration->assembly_name->text);
}

/* A small struct or complex number travels in a register as an integer. */
static Type register_type(const AssemblyBuilder *builder, const Expression *expression)
{
    uint64_t size = ctype_size(expression->type);
    if (!is_aggregate(expression->type) && expression->type->kind != CTYPE_ARRAY &&
        expression->type->kind != CTYPE_VOID)
        return lower_type(expression->type);
    if (is_power_of_2(size) && size <= POINTER_SIZE && expression->type->kind != CTYPE_VOID)
        return integer_of_size(size);
    error_at(builder->lowering->fn->module->context, expression->location,
             "this operand does not fit in a register");
    return TYPE_I8;
}

static Value load_register(AssemblyBuilder *builder, LValue object, Type type)
{
    if (type == lower_type(object.type))
        return load_lvalue(builder->lowering, object).value;
    return build_load(&builder->lowering->builder, type, object.address,
                      plain_access(object.access.alignment));
}

static void store_register(AssemblyBuilder *builder, LValue object, Value value)
{
    if (type_of(builder->lowering->fn, value) == lower_type(object.type))
        store_lvalue(builder->lowering, object, scalar_value(value));
    else
        build_store(&builder->lowering->builder, object.address, value,
                    plain_access(object.access.alignment));
}

static AssemblyOperand describe(AssemblyBuilder *builder, const AsmOperand *source, bool is_memory)
{
    return (AssemblyOperand){
        .constraint = lower_constraint(builder, source->constraint),
        .type = is_memory ? lower_type(source->expression->type)
                          : register_type(builder, source->expression),
        .is_early_clobber = strchr(source->constraint, '&'),
        .is_memory = is_memory,
        .variable = is_memory ? NULL : register_variable(builder, source->expression),
    };
}

static void add_operand(AssemblyBuilder *builder, AssemblyOperand operand, Value input)
{
    operand.operand = input ? (int32_t)builder->inputs.count : -1;
    vector_push(builder->arena, &builder->operands, operand);
    if (input)
        vector_push(builder->lowering->arena, &builder->inputs, input);
}

static void add_output(AssemblyBuilder *builder, const AsmOperand *output)
{
    LValue object = lower_lvalue(builder->lowering, output->expression);
    builder->outputs[builder->operands.count] = object;
    add_operand(builder, describe(builder, output, output->is_memory),
                output->is_memory ? object.address : NO_VALUE);
}

static void add_input(AssemblyBuilder *builder, const AsmOperand *input)
{
    Lowering *lowering = builder->lowering;
    const Expression *expression = input->expression;
    AssemblyOperand operand = describe(builder, input, input->is_memory);
    Value value;
    if (input->is_memory)
        value = lower_lvalue(lowering, expression).address;
    else if (operand.type == lower_type(expression->type))
        value = lower_scalar(lowering, expression);
    else
        value = load_register(builder, lower_lvalue(lowering, expression), operand.type);
    add_operand(builder, operand, value);
}

/* Adds the input half of each `+` operand in a register. */
static void add_tied_inputs(AssemblyBuilder *builder)
{
    const AsmStatement *assembly = builder->statement->assembly;
    for (uint32_t i = 0; i < assembly->outputs.count; i++) {
        AssemblyOperand output = builder->operands.items[i];
        if (output.is_memory || !strchr(assembly->outputs.items[i].constraint, '+'))
            continue;
        AssemblyOperand tied = {.constraint = arena_format(builder->arena, "%u", i),
                                .type = output.type};
        add_operand(builder, tied, load_register(builder, builder->outputs[i], output.type));
    }
}

static const InlineAssembly *describe_assembly(const AssemblyBuilder *builder)
{
    const AsmStatement *assembly = builder->statement->assembly;
    const char **clobbers = arena_array(builder->arena, const char *, assembly->clobbers.count + 1);
    uint32_t count = 0;
    for_each (clobber, &assembly->clobbers)
        clobbers[count++] = copy_text(builder, *clobber);
    if (assembly->is_basic)
        clobbers[count++] = "memory";
    InlineAssembly result = {lower_text(builder),
                             builder->operands.items,
                             builder->operands.count,
                             assembly->outputs.count,
                             clobbers,
                             count};
    return arena_copy(builder->arena, &result, sizeof result);
}

static void store_outputs(AssemblyBuilder *builder, Value instruction)
{
    Lowering *lowering = builder->lowering;
    uint32_t count = builder->statement->assembly->outputs.count;
    Value *results = arena_array(lowering->arena, Value, count);
    for (uint32_t i = 0; i < count; i++)
        if (!builder->operands.items[i].is_memory)
            results[i] = build_indexed(&lowering->builder, OP_RESULT,
                                       builder->operands.items[i].type, instruction, i);
    for (uint32_t i = 0; i < count; i++)
        if (results[i])
            store_register(builder, builder->outputs[i], results[i]);
}

void lower_assembly(Lowering *lowering, const Statement *statement)
{
    const AsmStatement *assembly = statement->assembly;
    Function *fn = lowering->fn;
    if (assembly->labels.count) {
        error_at(fn->module->context, statement->location, "'asm goto' is not supported");
        return;
    }
    AssemblyBuilder builder = {
        .lowering = lowering, .statement = statement, .arena = &fn->module->arena};
    builder.outputs = arena_array(lowering->arena, LValue, assembly->outputs.count);
    for_each (output, &assembly->outputs)
        add_output(&builder, output);
    for_each (input, &assembly->inputs)
        add_input(&builder, input);
    add_tied_inputs(&builder);

    set_location(lowering, statement->location);
    Value instruction = build_instruction(&lowering->builder, OP_ASM, TYPE_VOID,
                                          builder.inputs.count, builder.inputs.items);
    payload_of(fn, instruction)->assembly = describe_assembly(&builder);
    with_flags(fn, instruction,
               assembly->is_volatile || !assembly->outputs.count ? FLAG_VOLATILE : 0);
    store_outputs(&builder, instruction);
}
