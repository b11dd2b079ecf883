/* -fsanitize=cfi-icall: the codes of function types, and the test before each indirect call.
 * middle/cfi/type_code.h describes the codes. */
#include "frontend/lower/type_test.h"

#include "frontend/lower/block.h"
#include "middle/cfi/type_code.h"

#include <unistd.h>

static const char *const basic_names[] = {
    [CTYPE_VOID] = "void",
    [CTYPE_BOOL] = "bool",
    [CTYPE_CHAR] = "char",
    [CTYPE_SIGNED_CHAR] = "signed-char",
    [CTYPE_UNSIGNED_CHAR] = "unsigned-char",
    [CTYPE_SHORT] = "short",
    [CTYPE_UNSIGNED_SHORT] = "unsigned-short",
    [CTYPE_INT] = "int",
    [CTYPE_UNSIGNED_INT] = "unsigned",
    [CTYPE_LONG] = "long",
    [CTYPE_UNSIGNED_LONG] = "unsigned-long",
    [CTYPE_LONG_LONG] = "long-long",
    [CTYPE_UNSIGNED_LONG_LONG] = "unsigned-long-long",
    [CTYPE_INT128] = "int128",
    [CTYPE_UNSIGNED_INT128] = "unsigned-int128",
    [CTYPE_FLOAT] = "float",
    [CTYPE_DOUBLE] = "double",
    [CTYPE_LONG_DOUBLE] = "long-double",
    [CTYPE_FLOAT128] = "float128",
    [CTYPE_NULLPTR] = "nullptr",
};

/* Across files, types without a tag are compatible by their members, whose order may differ. */
static void print_tag(Buffer *out, const Tag *tag)
{
    if (tag->name) {
        buffer_string(out, tag->name->text);
        return;
    }
    uint32_t hash = 0;
    for_each (member, &tag->members)
        hash += member->name ? member->name->hash : 0;
    for_each (enumerator, &tag->enumerators)
        hash += (*enumerator)->name->hash;
    buffer_format(out, "#%08x", hash);
}

static void print_qualifiers(Buffer *out, unsigned qualifiers)
{
    static const char *const names[] = {"const ", "volatile ", "restrict ", "atomic "};
    for (unsigned bit = 0; bit < COUNT_OF(names); bit++)
        if (qualifiers >> bit & 1)
            buffer_string(out, names[bit]);
}

static void print_type(Buffer *out, const CType *type, unsigned qualifiers);

/* The qualifiers of parameters and results are no part of a function's type. */
static void print_function_type(Buffer *out, const CType *type)
{
    buffer_string(out, type->has_prototype ? "func(" : "func(?");
    for (uint64_t i = 0; type->has_prototype && i < type->length; i++) {
        buffer_string(out, i ? "," : "");
        print_type(out, type->parameters[i], 0);
    }
    buffer_string(out, !type->is_variadic ? ")" : type->length ? ",...)" : "...)");
    print_type(out, type->base, 0);
}

static void print_type(Buffer *out, const CType *type, unsigned qualifiers)
{
    if (type->kind != CTYPE_ARRAY)
        print_qualifiers(out, qualifiers);
    switch (type->kind) {
    case CTYPE_FUNCTION: print_function_type(out, type); return;
    case CTYPE_POINTER: buffer_char(out, '*'); break;
    case CTYPE_COMPLEX: buffer_string(out, "complex-"); break;
    case CTYPE_VECTOR: buffer_format(out, "vector%lu-", type->length); break;
    case CTYPE_ARRAY: buffer_format(out, type->has_length ? "[%lu]" : "[]", type->length); break;
    case CTYPE_STRUCT:
    case CTYPE_UNION:
        buffer_string(out, type->kind == CTYPE_STRUCT ? "struct " : "union ");
        print_tag(out, type->tag);
        return;
    case CTYPE_ENUM:
        buffer_string(out, "enum:");
        print_tag(out, type->tag);
        buffer_format(out, ":%s",
                      type->tag->underlying ? basic_names[type->tag->underlying->kind]
                                            : "unsigned");
        return;
    default: buffer_string(out, basic_names[type->kind]); return;
    }
    print_type(out, type->base,
               type->base->qualifiers | (type->kind == CTYPE_ARRAY ? qualifiers : 0));
}

const Name *function_type_code(UnitLowering *unit, const char *prefix, const CType *type)
{
    Buffer text = {0};
    buffer_string(&text, prefix);
    print_function_type(&text, type);
    const Name *code = intern(&unit->module->context->names, text.bytes, text.length);
    buffer_free(&text);
    return code;
}

static void report_failed_test(Lowering *lowering, const Expression *call)
{
    Module *module = lowering->fn->module;
    SourcePosition position = source_position(&module->context->sources, call->location);
    char *text = arena_format(
        lowering->arena,
        "%s:%u:%u: runtime error: indirect call to something that is no function of type '%s'\n",
        position.path->text, position.line, position.column,
        ctype_spelling(lowering->arena, call->call.callee->type->base));
    Symbol *message = create_constant_data(module, "message", strlen(text), 1);
    memcpy(message->bytes, text, message->size);
    Value arguments[] = {integer_constant(lowering->fn, TYPE_I32, STDERR_FILENO),
                         symbol_address(lowering->fn, message),
                         long_constant(lowering, message->size)};
    build_named_call(&lowering->builder, "write", TYPE_I64, COUNT_OF(arguments), arguments);
    build_named_call(&lowering->builder, "abort", TYPE_VOID, 0, NULL);
}

void check_callee(Lowering *lowering, const Expression *call, Value callee)
{
    const LanguageOptions *options = &lowering->options;
    if (!options->check_indirect_calls ||
        lowering->definition->declaration->attributes & ATTRIBUTE_NO_CFI)
        return;
    Function *fn = lowering->fn;
    Value test = build_instruction(&lowering->builder, OP_TYPE_TEST, TYPE_I1, 1, &callee);
    payload_of(fn, test)->c_type =
        function_type_code(lowering->unit, options->generalize_cfi_pointers ? GENERALIZED_MARK : "",
                           call->call.callee->type->base);
    Block *passed = create_block(fn), *failed = create_block(fn);
    branch_to(lowering, test, passed, failed);
    start_block(lowering, failed);
    if (options->report_cfi_failures)
        report_failed_test(lowering, call);
    stop_control(lowering, OP_TRAP);
    start_block(lowering, passed);
}
