/* A function as a whole: its parameters, its body and its end. */
#include "frontend/lower/arithmetic.h"
#include "frontend/lower/block.h"
#include "frontend/lower/debug.h"
#include "frontend/lower/jump.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/scope.h"
#include "frontend/lower/statement.h"
#include "frontend/lower/symbols.h"
#include "frontend/lower/types.h"

/* `passed` is the type in which the argument arrives, which an old-style definition has promoted.
 */
static void receive_parameter(Lowering *lowering, const Declaration *parameter, const CType *passed,
                              Value argument)
{
    set_location(lowering, NO_LOCATION); /* part of the prologue */
    RValue value = scalar_value(argument);
    if (is_aggregate(passed)) {
        /* The argument is our own copy, so it can be the variable if it is aligned enough. */
        uint32_t alignment = lower_parameter(lowering->unit, passed).aggregate->alignment;
        if (declaration_alignment(parameter) <= alignment &&
            !lowering->definition->calls_builtin_setjmp) {
            lowering->locals[parameter->index].slot = argument;
            return;
        }
        LValue copy = lvalue_at(lowering, argument, passed);
        copy.access.alignment = alignment;
        value = load_plainly(lowering, copy);
    } else if (parameter->type->qualifiers & QUALIFIER_RESTRICT) {
        with_flags(lowering->fn, argument, FLAG_DISTINCT);
    }
    store_plainly(lowering, variable_lvalue(lowering, parameter),
                  convert_value(lowering, value, passed, parameter->type));
}

static bool is_main(const Lowering *lowering)
{
    const Declaration *declaration = lowering->definition->declaration;
    return strcmp(declaration->name->text, "main") == 0 &&
           declaration->type->base->kind == CTYPE_INT;
}

/* Reaching the closing brace is harmless unless the caller uses the result (C17 6.9.1p12). */
static void return_at_end(Lowering *lowering)
{
    Function *fn = lowering->fn;
    Value result = NO_VALUE;
    if (fn->signature->result_count) {
        Type type = fn->signature->results[0].type;
        result = is_main(lowering) ? integer_constant(fn, type, 0) : undefined_value(fn, type);
    }
    build_return(&lowering->builder, result);
    lowering->builder.block = NULL;
}

static void lower_body(Lowering *lowering)
{
    const FunctionDefinition *definition = lowering->definition;
    Function *fn = lowering->fn;
    start_block(lowering, entry_block(fn));
    uint32_t first = fn->signature->returns_aggregate;
    for (uint32_t i = 0; i < definition->parameters.count; i++)
        receive_parameter(lowering, definition->parameters.items[i],
                          definition->type->parameters[i], fn->parameters.items[first + i]);
    lower_statement(lowering, definition->body);
    set_location(lowering, definition->body->end);
    if (lowering->builder.block)
        return_at_end(lowering);
}

/* Blocks are made before the code that precedes them, so this restores the order of the source. */
static void put_blocks_in_order(Lowering *lowering)
{
    Function *fn = lowering->fn;
    delete_unreachable_blocks(fn);
    fn->blocks.count = 0;
    for_each (block, &lowering->started_blocks)
        fn->blocks.items[fn->blocks.count++] = *block;
    renumber_blocks(fn);
    forget_cfg_analyses(fn);
}

/* The C library has inline wrappers that call the real function under the same symbol. */
static bool calls_itself(const Function *fn)
{
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            if (opcode_of(fn, value) == OP_CALL && direct_callee(fn, value) == fn->symbol)
                return true;
    return false;
}

static void discard_body(Symbol *symbol)
{
    destroy_function(symbol->body);
    symbol->body = NULL;
    symbol->flags &= ~SYMBOL_DEFINED;
}

static LanguageOptions options_of(const UnitLowering *unit, const Declaration *function)
{
    LanguageOptions options = *unit->options;
    options.strict_aliasing &= !(function->attributes & ATTRIBUTE_NO_STRICT_ALIASING);
    options.wrapv |= (function->attributes & ATTRIBUTE_WRAPV) != 0;
    return options;
}

void lower_function(UnitLowering *unit, const FunctionDefinition *definition)
{
    const Declaration *declaration = definition->declaration;
    const CType *type = definition->type;
    Symbol *symbol = symbol_of(unit, declaration);
    if (symbol->body) /* a GNU `extern inline` definition may be followed by a real one */
        discard_body(symbol);
    symbol->kind = SYMBOL_FUNCTION;
    CallShape shape = {type->base, type->parameters, type->length,
                       .is_variadic = type->is_variadic};
    Function *fn = create_function(unit->module, symbol, make_signature(unit, shape));
    Arena *arena = scratch_of(fn);
    Lowering lowering = {
        .unit = unit,
        .definition = definition,
        .options = options_of(unit, declaration),
        .fn = fn,
        .arena = arena,
        .builder = {.fn = fn},
        .locals = arena_array(arena, Local, definition->locals.count),
        .labels = arena_array(arena, LoweredLabel, definition->labels.count),
    };
    for_each (variable, &definition->statics)
        symbol_of(unit, *variable); /* in one order, whether or not -g asks for them first */
    begin_describing_function(&lowering);
    lower_body(&lowering);
    end_describing_function(&lowering);
    for_each (variable, &definition->statics)
        define_variable(unit, &lowering, *variable);
    finish_computed_gotos(&lowering);
    put_blocks_in_order(&lowering);
    arena_reset(arena);

    bool is_gnu_inline = declaration->attributes & ATTRIBUTE_GNU_INLINE;
    if (declaration->is_inline_only && is_gnu_inline && calls_itself(fn))
        discard_body(symbol);
}
