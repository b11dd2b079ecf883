/* Checking calls of built-in functions. Most have an ordinary prototype; the type-generic ones
 * are checked letter by letter against theirs, which table.c explains. */
#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/expression/call.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/query.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/constraint.h"
#include "frontend/tree/constant.h"
#include "middle/target.h"

typedef struct GenericCall {
    Sema *sema;
    const char *name;
    const Declaration *function;
    const CType *operand_type; /* T; known from the start if the name gives its size */
    const CType *common_type;  /* of the floating arguments */
} GenericCall;

static Expression *reject_argument(const GenericCall *call, const Expression *argument,
                                   uint32_t position, const char *wanted)
{
    return reject(call->sema, argument, "argument %u of '%s' must be %s, not %s", position,
                  call->name, wanted, quoted_type(call->sema, argument->type));
}

/* Whether a pointer to `pointee` suits one of the letters that ask for pointers. */
static bool suits_pointer(const GenericCall *call, char letter, const CType *pointee)
{
    switch (letter) {
    case 'W':
        return ctype_is_integer(pointee) && pointee->kind != CTYPE_BOOL &&
               !(pointee->qualifiers & QUALIFIER_CONST);
    case 'A': return ctype_is_integer(pointee) || pointee->kind == CTYPE_POINTER;
    case 'G':
        return ctype_is_complete(pointee) && ctype_size(pointee) &&
               pointee->kind != CTYPE_FUNCTION && pointee->kind != CTYPE_ARRAY;
    default:
        return pointee->kind == CTYPE_VOID || ctype_size(pointee) == ctype_size(call->operand_type);
    }
}

/* What is wrong with an argument of `type` for a letter that converts nothing, or NULL. */
static const char *unmet_demand(const GenericCall *call, char letter, const CType *type)
{
    static const char *const pointers[] = {
        ['W'] = "a pointer to a modifiable integer",
        ['A'] = "a pointer to an integer or pointer",
        ['G'] = "a pointer to an object",
        ['R'] = "a pointer to an object as large as the atomic one",
    };
    switch (letter) {
    case 'I': return ctype_is_integer(type) ? NULL : "an integer";
    case 'F': return ctype_is_real(type) ? NULL : "a floating-point number";
    case 'L': return type->kind == CTYPE_VECTOR ? NULL : "a vector";
    case 'W':
    case 'A':
    case 'G':
    case 'R': {
        bool suits = type->kind == CTYPE_POINTER && suits_pointer(call, letter, type->base);
        return suits ? NULL : pointers[(int)letter];
    }
    default: return NULL;
    }
}

/* The type that `letter` converts to, or NULL if it converts nothing. */
static const CType *type_of_letter(const GenericCall *call, char letter)
{
    switch (letter) {
    case 'v': return basic_type(call->sema, CTYPE_VOID);
    case 'b': return basic_type(call->sema, CTYPE_BOOL);
    case 'i': return basic_type(call->sema, CTYPE_INT);
    case 'D':
        return call->operand_type->kind == CTYPE_POINTER ? call->sema->types.ptrdiff
                                                         : call->operand_type;
    case 'T': return call->operand_type;
    default: return NULL;
    }
}

static Expression *check_generic_argument(GenericCall *call, char letter, Expression *argument,
                                          uint32_t position)
{
    Sema *sema = call->sema;
    if (letter == 'a')
        return check_va_list(sema, argument);
    Expression *value = value_of(sema, argument);
    if (is_erroneous(value))
        return value;
    const CType *type = type_of_letter(call, letter);
    if (type && (letter == 'T' || letter == 'D') && ctype_is_scalar(value->type))
        return convert_to(sema, value, type);
    if (type)
        return check_conversion(sema, value, type,
                                (Purpose){FOR_ARGUMENT, position, call->function});
    if (letter == 'A' && call->operand_type && value->type->kind == CTYPE_POINTER)
        return convert_to(sema, value, pointer_type(sema, call->operand_type));
    const char *wanted = unmet_demand(call, letter, value->type);
    if (wanted)
        return reject_argument(call, value, position, wanted);
    if (letter == 'A' || letter == 'G')
        call->operand_type = unqualified_type(sema, value->type->base);
    if (letter == 'F')
        call->common_type = common_arithmetic_type(
            sema, call->common_type ? call->common_type : value->type, value->type);
    return value;
}

static Expression *check_generic_call(Sema *sema, Expression *callee, GenericPrototype prototype,
                                      ExpressionList *arguments, Location closing)
{
    GenericCall call = {sema, callee->declaration->name->text, callee->declaration, NULL, NULL};
    if (prototype.operand_size)
        call.operand_type = integer_type_of_size(sema, prototype.operand_size, false);
    const char *letters = prototype.letters + 1;
    uint32_t named = strcspn(letters, ".");
    if (arguments->count < named || (arguments->count > named && !letters[named]))
        return reject(sema, callee, "too %s arguments to '%s': it takes %u",
                      arguments->count < named ? "few" : "many", call.name, named);
    Expression *result =
        new_expression(sema, EXPRESSION_BUILTIN, NULL, (SourceRange){callee->begin, closing});
    result->call.count = arguments->count;
    result->call.arguments = arena_array(sema->tree, Expression *, arguments->count);
    for (uint32_t i = 0; i < arguments->count; i++) {
        Expression *value =
            check_generic_argument(&call, letters[MIN(i, named)], arguments->items[i], i + 1);
        if (is_erroneous(value))
            return value;
        result->call.arguments[i] = value;
    }
    if (call.common_type && !ctype_is_floating(call.common_type))
        return reject(sema, callee, "'%s' needs a floating-point argument", call.name);
    for (uint32_t i = 0; i < named; i++)
        if (letters[i] == 'F')
            result->call.arguments[i] =
                convert_to(sema, result->call.arguments[i], call.common_type);
    result->type = type_of_letter(&call, *prototype.letters);
    return result;
}

static Expression *check_shuffle(Sema *sema, Expression *call)
{
    Expression **arguments = call->call.arguments, *mask = arguments[call->call.count - 1];
    call->type = arguments[0]->type;
    if (call->call.count > 3 ||
        (call->call.count == 3 && !types_are_compatible(call->type, arguments[1]->type)))
        return reject(sema, call,
                      "a shuffle takes one vector, or two of the same type, and a mask");
    if (mask->type->kind != CTYPE_VECTOR || !ctype_is_integer(mask->type->base) ||
        mask->type->length != call->type->length)
        return reject(sema, mask,
                      "the mask of a shuffle must be a vector with an integer for each lane");
    return call;
}

static Expression *check_shuffle_vector(Sema *sema, Expression *call)
{
    Expression **arguments = call->call.arguments;
    const CType *type = arguments[0]->type;
    const CType *second = arguments[1]->type;
    if (!types_are_compatible(type->base, second->base) || !is_power_of_2(call->call.count - 2))
        return reject(sema, call,
                      "a shuffle takes two vectors with lanes of one type, and a power of two of "
                      "lane numbers");
    for (uint32_t i = 2; i < call->call.count; i++) {
        arguments[i] = check_integer_constant(sema, arguments[i], "a lane number");
        if (is_erroneous(arguments[i]))
            return arguments[i];
        if (arguments[i]->integer + 1 > type->length + second->length) /* -1 means any */
            return reject(sema, arguments[i], "lane number is out of range");
    }
    call->type = c_vector_type(sema, type->base, call->call.count - 2);
    return call;
}

/* The program may have declared `alloca` with any parameters. */
static Expression *check_alloca(Sema *sema, Expression *call)
{
    Expression **arguments = call->call.arguments;
    if (call->call.count < 1 || call->call.count > 2 || !ctype_is_integer(arguments[0]->type))
        return reject(sema, call, "'alloca' takes one integer");
    arguments[0] = convert_to(sema, arguments[0], sema->types.size);
    if (call->call.count == 2) {
        uint32_t bits = check_alignment(sema, arguments[1]);
        arguments[1] = integer_node(sema, sema->types.size, bits, range_of(arguments[1]));
    }
    sema->function.alloca_count++;
    return call;
}

/* Replaces the name of a feature by its number. */
static Expression *check_cpu_query(Sema *sema, Expression *call)
{
    const CpuFeature *feature = sema->target->layout.cpu_features;
    if (!feature)
        return reject(sema, call,
                      "asking for the processor's features is not supported on this target");
    if (call->builtin == BUILTIN_CPU_INIT)
        return call;
    Expression **argument = &call->call.arguments[0];
    const char *name = constant_text(*argument);
    while (name && feature->name && strcmp(feature->name, name) != 0)
        feature++;
    if (!name || !feature->name)
        return reject(sema, *argument, "this must be a string literal that names a known feature");
    *argument = integer_node(sema, call->type, feature->number, range_of(*argument));
    return call;
}

enum { MOST_FRAMES = 1000 };

static bool is_frame_level(const Expression *value)
{
    return value->kind == EXPRESSION_INTEGER && value->integer <= MOST_FRAMES;
}

/* What the prototype cannot say. */
static Expression *check_particulars(Sema *sema, Expression *call)
{
    switch (call->builtin) {
    case BUILTIN_SHUFFLE: return check_shuffle(sema, call);
    case BUILTIN_SHUFFLE_VECTOR: return check_shuffle_vector(sema, call);
    case BUILTIN_FRAME_ADDRESS:
    case BUILTIN_RETURN_ADDRESS:
        if (!is_frame_level(call->call.arguments[0]))
            return reject(sema, call->call.arguments[0],
                          "the number of frames must be a constant up to %d", MOST_FRAMES);
        return call;
    case BUILTIN_VA_START:
        call->call.count = 1; /* the last parameter's name is only a formality */
        if (!is_inside_function(sema) || !sema->function.definition.type->is_variadic)
            return reject(sema, call, "'va_start' is used in a function without '...'");
        return call;
    case BUILTIN_ALLOCA: return check_alloca(sema, call);
    case BUILTIN_SETJMP: sema->function.definition.calls_builtin_setjmp = true; return call;
    case BUILTIN_CPU_INIT:
    case BUILTIN_CPU_SUPPORTS: return check_cpu_query(sema, call);
    case BUILTIN_ADD_OVERFLOW:
    case BUILTIN_SUBTRACT_OVERFLOW:
    case BUILTIN_MULTIPLY_OVERFLOW:
        if (bit_field_of(call->call.arguments[2]))
            return reject(sema, call->call.arguments[2],
                          "checking for overflow of a bit-field is not supported");
        return call;
    default: return call;
    }
}

Expression *check_builtin_call(Sema *sema, Expression *callee, ExpressionList *arguments,
                               Location closing)
{
    const Declaration *function = callee->declaration;
    if (function->is_defined)
        return NULL;
    GenericPrototype prototype = generic_prototype(function);
    Expression *call = prototype.letters
                           ? check_generic_call(sema, callee, prototype, arguments, closing)
                           : check_ordinary_call(sema, callee, arguments, closing);
    if (is_erroneous(call))
        return call;
    call->kind = EXPRESSION_BUILTIN;
    call->builtin = function->builtin;
    call->has_side_effects = call->builtin >= FIRST_BUILTIN_WITH_EFFECTS;
    for (uint32_t i = 0; i < call->call.count; i++)
        if (is_erroneous(adopt(sema, call, call->call.arguments[i])))
            return call->call.arguments[i];
    warn_about_builtin_call(sema, call, arguments);
    call = check_particulars(sema, call);
    return is_erroneous(call) ? call : fold_builtin(sema, call);
}

Expression *check_convert_vector(Sema *sema, Expression *operand, const TypeName *type,
                                 SourceRange range)
{
    Expression *value = value_of(sema, operand);
    const CType *result = unqualified_type(sema, type->type);
    if (value->type->kind != CTYPE_VECTOR || result->kind != CTYPE_VECTOR ||
        value->type->length != result->length)
        return reject(sema, value, "cannot convert %s to %s lane by lane",
                      quoted_type(sema, value->type), quoted_type(sema, result));
    Expression *call = new_expression(sema, EXPRESSION_BUILTIN, result, range);
    call->builtin = BUILTIN_CONVERT_VECTOR;
    call->call.count = 1;
    call->call.arguments = arena_new(sema->tree, Expression *);
    call->call.arguments[0] = adopt(sema, call, value);
    return call;
}
