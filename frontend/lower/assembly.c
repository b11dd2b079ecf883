/* Inline assembly and register variables. An operand that may be a register is one. */
#include "frontend/lower/assembly.h"

#include "frontend/lower/arithmetic.h"
#include "frontend/lower/block.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/jump.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/types.h"

typedef struct AssemblyBuilder {
    Lowering *lowering;
    const Statement *statement;
    Arena *arena; /* the module's */
    Vector(AssemblyOperand) operands;
    ValueList inputs;
    LValue *outputs;
} AssemblyBuilder;

/* ---- Register variables ---- */

static bool names_register(const Declaration *variable)
{
    return variable->storage == STORAGE_AUTOMATIC && variable->assembly_name;
}

const Declaration *register_variable(const AsmOperand *operand)
{
    const Expression *whole = operand->expression;
    if (whole->kind == EXPRESSION_LOAD)
        whole = whole->operand;
    bool is_variable =
        !operand->is_memory && whole->kind == EXPRESSION_NAME && names_register(whole->declaration);
    return is_variable ? whole->declaration : NULL;
}

bool mirrors_register(const Declaration *variable)
{
    return names_register(variable) && !variable->is_assigned && !variable->initializer &&
           ctype_fits_word(variable->type);
}

/* The stack and frame pointers belong to the back end, which must be asked for them. */
static bool mirrors_reserved_register(const Declaration *variable)
{
    return mirrors_register(variable) && (variable->is_stack_pointer || variable->is_frame_pointer);
}

Value read_register(Lowering *lowering, const Declaration *variable)
{
    Builder *builder = &lowering->builder;
    Function *fn = lowering->fn;
    Type type = lower_type(variable->type);
    if (mirrors_reserved_register(variable)) {
        Opcode opcode = variable->is_stack_pointer ? OP_STACK_SAVE : OP_FRAME_ADDRESS;
        return convert_pointer(lowering, build_instruction(builder, opcode, TYPE_POINTER, 0, NULL),
                               type);
    }
    Arena *arena = &fn->module->arena;
    AssemblyOperand output = {
        .constraint = "r", .type = type, .operand = -1, .variable = variable->assembly_name->text};
    InlineAssembly nothing = {"", arena_copy(arena, &output, sizeof output), 1, 1, NULL, 0};
    Value instruction =
        with_flags(fn, build_instruction(builder, OP_ASM, TYPE_VOID, 0, NULL), FLAG_VOLATILE);
    payload_of(fn, instruction)->assembly = arena_copy(arena, &nothing, sizeof nothing);
    return build_indexed(builder, OP_RESULT, type, instruction, 0);
}

/* ---- Operands ---- */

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

static AssemblyOperand describe(AssemblyBuilder *builder, const AsmOperand *source)
{
    if (source->condition)
        return (AssemblyOperand){.constraint = "r", .type = TYPE_I8};
    const Declaration *variable = register_variable(source);
    return (AssemblyOperand){
        .constraint = lower_constraint(builder->lowering, builder->statement, source->constraint),
        .type = source->is_memory ? lower_type(source->expression->type)
                                  : register_type(builder, source->expression),
        .is_early_clobber = strchr(source->constraint, '&'),
        .is_memory = source->is_memory,
        .variable =
            variable && !mirrors_reserved_register(variable) ? variable->assembly_name->text : NULL,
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
    add_operand(builder, describe(builder, output), output->is_memory ? object.address : NO_VALUE);
}

static void add_input(AssemblyBuilder *builder, const AsmOperand *input)
{
    Lowering *lowering = builder->lowering;
    const Expression *expression = input->expression;
    AssemblyOperand operand = describe(builder, input);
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

/* ---- Statements ---- */

static const InlineAssembly *describe_assembly(const AssemblyBuilder *builder,
                                               uint32_t output_count)
{
    const AsmStatement *assembly = builder->statement->assembly;
    const char **clobbers = arena_array(builder->arena, const char *, assembly->clobbers.count + 1);
    uint32_t count = 0;
    for_each (clobber, &assembly->clobbers)
        clobbers[count++] = arena_string(builder->arena, *clobber, strlen(*clobber));
    if (assembly->is_basic)
        clobbers[count++] = "memory";
    InlineAssembly result = {
        .text = lower_template(builder->lowering, builder->statement),
        .operands = builder->operands.items,
        .operand_count = builder->operands.count,
        .output_count = output_count,
        .clobbers = clobbers,
        .clobber_count = count,
    };
    return arena_copy(builder->arena, &result, sizeof result);
}

/* Gives the value of each output in a register. */
static const Value *emit_assembly(AssemblyBuilder *builder, uint32_t output_count)
{
    Lowering *lowering = builder->lowering;
    set_location(lowering, builder->statement->location);
    Value instruction = build_instruction(&lowering->builder, OP_ASM, TYPE_VOID,
                                          builder->inputs.count, builder->inputs.items);
    payload_of(lowering->fn, instruction)->assembly = describe_assembly(builder, output_count);
    with_flags(lowering->fn, instruction,
               builder->statement->assembly->is_volatile ? FLAG_VOLATILE : 0);
    Value *results = arena_array(lowering->arena, Value, output_count);
    for (uint32_t i = 0; i < output_count; i++)
        if (!builder->operands.items[i].is_memory)
            results[i] = build_indexed(&lowering->builder, OP_RESULT,
                                       builder->operands.items[i].type, instruction, i);
    return results;
}

static void store_output(AssemblyBuilder *builder, uint32_t index, Value result)
{
    const AsmOperand *output = &builder->statement->assembly->outputs.items[index];
    LValue object = builder->outputs[index];
    if (output->condition)
        result = build_resize(&builder->lowering->builder, lower_type(object.type), result, false);
    if (!output->is_memory)
        store_register(builder, object, result);
}

/* `exit` is the extra output of an `asm goto`. */
static void jump_to_labels(Lowering *lowering, const AsmStatement *assembly, Value exit)
{
    for (uint32_t i = 0; i < assembly->labels.count; i++) {
        Block *taken = create_block(lowering->fn), *next = create_block(lowering->fn);
        branch_to(lowering, emit_with(lowering, OP_EQ, exit, i + 1), taken, next);
        start_block(lowering, taken);
        lower_goto(lowering, assembly->labels.items[i]);
        start_block(lowering, next);
    }
}

void lower_assembly(Lowering *lowering, const Statement *statement)
{
    const AsmStatement *assembly = statement->assembly;
    AssemblyBuilder builder = {
        .lowering = lowering, .statement = statement, .arena = &lowering->fn->module->arena};
    builder.outputs = arena_array(lowering->arena, LValue, assembly->outputs.count);
    for_each (output, &assembly->outputs)
        add_output(&builder, output);
    if (assembly->labels.count)
        add_operand(&builder, (AssemblyOperand){.constraint = "r", .type = TYPE_I32}, NO_VALUE);
    uint32_t output_count = builder.operands.count;
    for_each (input, &assembly->inputs)
        add_input(&builder, input);
    add_tied_inputs(&builder);

    const Value *results = emit_assembly(&builder, output_count);
    for (uint32_t i = 0; i < assembly->outputs.count; i++)
        store_output(&builder, i, results[i]);
    if (assembly->labels.count)
        jump_to_labels(lowering, assembly, results[output_count - 1]);
}
