/* The evaluation of constant expressions.
 *
 * One recursive function serves scalars and, lane by lane, vectors and complex numbers. The
 * arithmetic itself is in arithmetic.c. */
#include "frontend/tree/constant.h"

#include "frontend/tree/arithmetic.h"

typedef struct Evaluation {
    bool reads_objects; /* those that are `const`; `constexpr` ones are always read */
    bool is_tentative;  /* what the optimizer may yet learn stays open */
} Evaluation;

static bool evaluate(Evaluation how, const Expression *expression, ConstantValue *result);
static bool evaluate_element(Evaluation how, const Expression *expression, unsigned index,
                             ConstantValue *result);

static bool evaluate_truth(Evaluation how, const Expression *condition, bool *result)
{
    ConstantValue value, imaginary;
    if (condition->type->kind != CTYPE_COMPLEX)
        return evaluate(how, condition, &value) && constant_truth(&value, result);
    return evaluate_element(how, condition, 0, &value) &&
           evaluate_element(how, condition, 1, &imaginary) && constant_truth(&value, result) &&
           (*result || constant_truth(&imaginary, result));
}

/* ---- Objects ---- */

/* Like an address, but the base may be any variable. */
static bool locate(Evaluation how, const Expression *designator, ConstantValue *place)
{
    ConstantValue index;
    switch (designator->kind) {
    case EXPRESSION_NAME:
    case EXPRESSION_STRING:
    case EXPRESSION_COMPOUND_LITERAL:
        *place = (ConstantValue){.kind = CONSTANT_ADDRESS, .base = designator};
        return true;
    case EXPRESSION_DEREFERENCE: {
        const Expression *pointer = designator->operand;
        return pointer->kind == EXPRESSION_ADDRESS ? locate(how, pointer->operand, place)
                                                   : evaluate(how, pointer, place);
    }
    case EXPRESSION_MEMBER:
        if (!locate(how, designator->operand, place))
            return false;
        place->integer += designator->member->offset;
        return true;
    case EXPRESSION_ELEMENT:
        if (!locate(how, designator->operand, place) || !evaluate(how, designator->index, &index))
            return false;
        place->integer += index.integer * ctype_size(designator->type);
        return index.kind == CONSTANT_INTEGER;
    default: return false;
    }
}

/* Only objects with static storage have a constant address. */
static bool evaluate_address(Evaluation how, const Expression *designator, ConstantValue *result)
{
    if (!locate(how, designator, result))
        return false;
    if (result->kind != CONSTANT_ADDRESS || result->base->kind == EXPRESSION_STRING ||
        result->base->kind == EXPRESSION_LABEL_ADDRESS)
        return true;
    const Declaration *object = result->base->declaration;
    return object->storage != STORAGE_AUTOMATIC && !object->is_thread_local;
}

/* Past its bytes, up to the size of its type, a string is zero. */
static bool read_string(const Expression *string, Uint128 offset, const CType *type,
                        ConstantValue *result)
{
    uint64_t size = ctype_size(type);
    if (offset >= string->type->size || offset + size > string->type->size)
        return false;
    Uint128 value = 0;
    for (uint64_t i = offset + size; i-- > offset;)
        value = value << 8 | (i < string->string.size ? (uint8_t)string->string.bytes[i] : 0);
    *result = value ? integer_value(type, value) : zero_value(type);
    return !value || ctype_is_integer(type);
}

/* A bit-field keeps only the low bits of the value that it was given. */
static bool read_item(Evaluation how, const InitializerItem *item, ConstantValue *result)
{
    if (!evaluate(how, item->value, result))
        return false;
    if (item->bit_field)
        result->integer =
            wrap_to_width(item->value->type, item->bit_field->bit_width, result->integer);
    return true;
}

/* Reads the scalar `part` of an object. It must have been stored as such, or not at all. */
static bool read_initializer(Evaluation how, const Initializer *initializer, Subobject part,
                             ConstantValue *result)
{
    ItemRange items;
    if (!find_items(initializer, part, &items))
        return false;
    for (uint32_t i = items.end; i-- > items.first;) {
        const InitializerItem *item = &initializer->items.items[i];
        if (!item_overlaps(item, part))
            continue;
        if (item->value->kind == EXPRESSION_STRING)
            return read_string(item->value, part.offset - item->offset, part.type, result) &&
                   (!part.bit_field || !result->integer);
        return item->offset == part.offset && item->bit_field == part.bit_field &&
               item->value->type->kind == part.type->kind && read_item(how, item, result);
    }
    *result = zero_value(part.type);
    return true;
}

/* Whether `object` is sure to hold what its initializer says. */
static bool has_known_contents(Evaluation how, const Declaration *object)
{
    if (!object->initializer || object->attributes & ATTRIBUTE_WEAK)
        return false;
    if (object->is_constexpr)
        return true;
    if (!how.reads_objects || !(object->type->qualifiers & QUALIFIER_CONST))
        return false;
    /* Only static initializers are known not to refer to themselves. */
    const Initializer *initializer = object->initializer;
    return object->storage != STORAGE_AUTOMATIC ||
           (initializer->items.count == 1 && initializer->items.items[0].value->depth == 0);
}

/* The same as locate, but only for a place in a variable or literal that is not volatile. */
static bool locate_readable(Evaluation how, const Expression *designator, ConstantValue *place)
{
    return !(designator->type->qualifiers & QUALIFIER_VOLATILE) && locate(how, designator, place) &&
           place->kind == CONSTANT_ADDRESS && place->base->kind != EXPRESSION_LABEL_ADDRESS;
}

/* Reads a scalar of `type` at `offset` within what `designator` designates. */
static bool read_object(Evaluation how, const Expression *designator, uint64_t offset,
                        const CType *type, ConstantValue *result)
{
    if (designator->kind == EXPRESSION_ELEMENT && !is_designator(designator->operand)) {
        ConstantValue index;
        return evaluate(how, designator->index, &index) && index.kind == CONSTANT_INTEGER &&
               index.integer < designator->operand->type->length &&
               evaluate_element(how, designator->operand, index.integer, result);
    }
    ConstantValue place;
    if (!locate_readable(how, designator, &place))
        return false;
    Uint128 start = place.integer + offset;
    if (place.base->kind == EXPRESSION_STRING)
        return how.reads_objects && !selected_bit_field(designator) &&
               read_string(place.base, start, type, result);

    /* A compound literal that is read directly has had no chance to change. */
    const Declaration *object = place.base->declaration;
    bool is_fresh = designator->kind == EXPRESSION_COMPOUND_LITERAL && how.reads_objects &&
                    !designator->has_side_effects;
    if (!is_fresh && !has_known_contents(how, object))
        return false;
    Subobject part = {type, start, selected_bit_field(designator)};
    return start < object->initializer->size &&
           read_initializer(how, object->initializer, part, result);
}

/* ---- Complex numbers and vectors ---- */

/* Takes a real operand of a complex operation as having a zero imaginary part. */
static bool evaluate_parts(Evaluation how, const Expression *expression, ConstantValue parts[2])
{
    if (expression->type->kind == CTYPE_COMPLEX)
        return evaluate_element(how, expression, 0, &parts[0]) &&
               evaluate_element(how, expression, 1, &parts[1]);
    parts[1] = zero_value(expression->type);
    return evaluate(how, expression, &parts[0]);
}

/* A constant has side effects only in operands that it skips. */
static bool is_without_effects(Evaluation how, const Expression *scalar)
{
    ConstantValue value;
    return !scalar->has_side_effects || evaluate(how, scalar, &value);
}

/* Each part of a product needs both parts of each operand, so the cost doubles with each level. */
enum { MAX_COMPLEX_DEPTH = 16 };

static bool evaluate_complex_arithmetic(Evaluation how, const Expression *expression,
                                        unsigned index, ConstantValue *result)
{
    ConstantValue left[2], right[2];
    const CType *part = expression->type->base;
    Operator operation = expression->operation;
    if (expression->depth > MAX_COMPLEX_DEPTH || !evaluate_parts(how, expression->left, left) ||
        !evaluate_parts(how, expression->right, right))
        return false;
    bool left_is_real = expression->left->type->kind != CTYPE_COMPLEX;
    bool right_is_real = expression->right->type->kind != CTYPE_COMPLEX;
    if (is_additive(operation)) {
        if (index == 0 || (!left_is_real && !right_is_real))
            return combine_constants(operation, part, &left[index], &right[index], result);
        *result = right_is_real ? left[1] : right[1];
        return right_is_real || operation == OPERATOR_ADD || negate_constant(part, result);
    }
    if (right_is_real)
        return combine_constants(operation, part, &left[index], &right[0], result);
    if (left_is_real && operation == OPERATOR_MULTIPLY)
        return combine_constants(operation, part, &left[0], &right[index], result);
    return combine_complex_constants(operation, part, left, right, index, result);
}

static bool evaluate_converted_element(Evaluation how, const Expression *expression, unsigned index,
                                       ConstantValue *result)
{
    const CType *part = expression->type->base, *from = expression->operand->type;
    if (expression->type->kind == CTYPE_VECTOR) {
        return from->kind == CTYPE_VECTOR && from->length == expression->type->length &&
               ctype_is_integer(from->base) == ctype_is_integer(part) &&
               evaluate_element(how, expression->operand, index, result) &&
               convert_constant(from->base, part, result);
    }
    if (from->kind == CTYPE_COMPLEX)
        return evaluate_element(how, expression->operand, index, result) &&
               convert_constant(from->base, part, result);
    if (!evaluate(how, expression->operand, result))
        return false;
    if (index == 1)
        *result = zero_value(from);
    return convert_constant(from, part, result);
}

static bool evaluate_element(Evaluation how, const Expression *expression, unsigned index,
                             ConstantValue *result)
{
    const CType *part = expression->type->base;
    bool is_complex = expression->type->kind == CTYPE_COMPLEX, truth;
    ConstantValue left, right;
    switch (expression->kind) {
    case EXPRESSION_COMPLEX:
        return is_without_effects(how, index ? expression->left : expression->right) &&
               evaluate(how, index ? expression->right : expression->left, result);
    case EXPRESSION_SPLAT: return evaluate(how, expression->operand, result);
    case EXPRESSION_LOAD:
        return read_object(how, expression->operand, index * ctype_size(part), part, result);
    case EXPRESSION_CONVERT: return evaluate_converted_element(how, expression, index, result);
    case EXPRESSION_NEGATE:
        return evaluate_element(how, expression->operand, index, result) &&
               negate_constant(part, result);
    case EXPRESSION_COMPLEMENT:
        if (!evaluate_element(how, expression->operand, index, result))
            return false;
        return is_complex ? index == 0 || negate_constant(part, result)
                          : complement_constant(part, result);
    case EXPRESSION_ARITHMETIC:
        if (is_complex)
            return evaluate_complex_arithmetic(how, expression, index, result);
        return evaluate_element(how, expression->left, index, &left) &&
               evaluate_element(how, expression->right, index, &right) &&
               combine_constants(expression->operation, part, &left, &right, result);
    case EXPRESSION_CONDITIONAL:
        return evaluate_truth(how, expression->condition, &truth) &&
               evaluate_element(how, truth ? expression->left : expression->right, index, result);
    default: return false;
    }
}

/* ---- Scalars ---- */

static bool evaluate_conversion(Evaluation how, const Expression *expression, ConstantValue *result)
{
    const Expression *operand = expression->operand;
    if (operand->type->kind == CTYPE_COMPLEX)
        return evaluate_element(how, operand, 0, result) &&
               convert_constant(operand->type->base, expression->type, result);
    return evaluate(how, operand, result) &&
           convert_constant(operand->type, expression->type, result);
}

static bool evaluate_comparison(Evaluation how, const Expression *expression, bool *result)
{
    const CType *type = expression->left->type;
    Operator operation = expression->operation;
    ConstantValue left[2], right[2];
    if (!evaluate_parts(how, expression->left, left) ||
        !evaluate_parts(how, expression->right, right))
        return false;
    if (type->kind != CTYPE_COMPLEX)
        return compare_constants(operation, type, left, right, result);
    if (!compare_constants(operation, type->base, left, right, result))
        return false;
    return *result == (operation == OPERATOR_NOT_EQUAL) ||
           compare_constants(operation, type->base, &left[1], &right[1], result);
}

/* For the expressions that give 0 or 1. */
static bool evaluate_boolean(Evaluation how, const Expression *expression, bool *result)
{
    switch (expression->kind) {
    case EXPRESSION_COMPARE: return evaluate_comparison(how, expression, result);
    case EXPRESSION_CONVERT: return evaluate_truth(how, expression->operand, result);
    case EXPRESSION_NOT:
        if (!evaluate_truth(how, expression->operand, result))
            return false;
        *result = !*result;
        return true;
    default:
        return evaluate_truth(how, expression->left, result) &&
               (*result == (expression->kind == EXPRESSION_LOGICAL_OR) ||
                evaluate_truth(how, expression->right, result));
    }
}

static bool evaluate_binary(Evaluation how, const Expression *expression, ConstantValue *result)
{
    ConstantValue left, right;
    /* The right operand first: long chains grow to the left, and most fail at once this way. */
    if (!evaluate(how, expression->right, &right) || !evaluate(how, expression->left, &left))
        return false;
    const CType *type = expression->type;
    if (expression->kind == EXPRESSION_ARITHMETIC)
        return combine_constants(expression->operation, type, &left, &right, result);

    const CType *pointee = expression->left->type->base;
    if (pointee->is_variable_length)
        return false;
    ConstantValue stride = {.integer = ctype_size(pointee)};
    if (expression->kind == EXPRESSION_POINTER_OFFSET)
        return combine_constants(OPERATOR_MULTIPLY, type, &right, &stride, &right) &&
               combine_constants(expression->operation, type, &left, &right, result);
    return combine_constants(OPERATOR_SUBTRACT, type, &left, &right, result) &&
           (stride.integer == 1 ||
            combine_constants(OPERATOR_DIVIDE, type, result, &stride, result));
}

/* What a question to the optimizer gives when the answer cannot wait. */
static bool settle_question(const Expression *call, ConstantValue *result)
{
    *result = (ConstantValue){.integer = call->builtin == BUILTIN_OBJECT_SIZE ? UINT64_MAX : 0};
    return call->builtin == BUILTIN_OBJECT_SIZE || call->builtin == BUILTIN_CONSTANT_P;
}

static bool evaluate(Evaluation how, const Expression *expression, ConstantValue *result)
{
    const CType *type = expression->type;
    bool truth;
    if (!ctype_is_scalar(type) || type->kind == CTYPE_COMPLEX)
        return false;
    switch (expression->kind) {
    case EXPRESSION_INTEGER: *result = (ConstantValue){.integer = expression->integer}; return true;
    case EXPRESSION_REAL: *result = floating_value(expression->real); return true;
    case EXPRESSION_LABEL_ADDRESS:
        *result = (ConstantValue){.kind = CONSTANT_ADDRESS, .base = expression};
        return true;
    case EXPRESSION_ADDRESS: return evaluate_address(how, expression->operand, result);
    case EXPRESSION_LOAD: return read_object(how, expression->operand, 0, type, result);
    case EXPRESSION_NEGATE:
        return evaluate(how, expression->operand, result) && negate_constant(type, result);
    case EXPRESSION_COMPLEMENT:
        return evaluate(how, expression->operand, result) && complement_constant(type, result);
    case EXPRESSION_ARITHMETIC:
    case EXPRESSION_POINTER_OFFSET:
    case EXPRESSION_POINTER_DIFFERENCE: return evaluate_binary(how, expression, result);
    case EXPRESSION_CONDITIONAL:
        return evaluate_truth(how, expression->condition, &truth) &&
               evaluate(how, truth ? expression->left : expression->right, result);
    case EXPRESSION_CONVERT:
        if (ctype_underlying(type)->kind != CTYPE_BOOL)
            return evaluate_conversion(how, expression, result);
        /* fall through */
    case EXPRESSION_NOT:
    case EXPRESSION_COMPARE:
    case EXPRESSION_LOGICAL_AND:
    case EXPRESSION_LOGICAL_OR:
        if (!evaluate_boolean(how, expression, &truth))
            return false;
        *result = (ConstantValue){.integer = truth};
        return true;
    case EXPRESSION_BUILTIN: return !how.is_tentative && settle_question(expression, result);
    default: return false;
    }
}

bool evaluate_constant(const Expression *expression, ConstantValue *result)
{
    return evaluate((Evaluation){.reads_objects = true}, expression, result);
}

bool evaluate_constant_element(const Expression *expression, unsigned index, ConstantValue *result)
{
    return evaluate_element((Evaluation){.reads_objects = true}, expression, index, result);
}

static bool evaluate_to_integer(Evaluation how, const Expression *expression, Uint128 *result)
{
    ConstantValue value;
    if (!evaluate(how, expression, &value) || value.kind != CONSTANT_INTEGER)
        return false;
    *result = value.integer;
    return true;
}

bool evaluate_integer(const Expression *expression, Uint128 *result)
{
    return evaluate_to_integer((Evaluation){.reads_objects = true}, expression, result);
}

bool evaluate_integer_strictly(const Expression *expression, Uint128 *result)
{
    return evaluate_to_integer((Evaluation){.is_tentative = true}, expression, result);
}

bool evaluate_required_integer(const Expression *expression, Uint128 *result)
{
    return evaluate_to_integer((Evaluation){0}, expression, result);
}

bool evaluate_condition(const Expression *condition, bool *result)
{
    return evaluate_truth((Evaluation){.reads_objects = true}, condition, result);
}

const char *constant_text(const Expression *pointer)
{
    ConstantValue value;
    if (!evaluate_constant(pointer, &value) || value.kind != CONSTANT_ADDRESS ||
        value.base->kind != EXPRESSION_STRING || value.integer >= value.base->string.size)
        return NULL;
    const char *text = value.base->string.bytes + (size_t)value.integer;
    return memchr(text, 0, value.base->string.size - value.integer) ? text : NULL;
}

const Initializer *find_constant_contents(const Expression *designator, uint64_t *offset)
{
    Evaluation how = {.reads_objects = true};
    ConstantValue place;
    if (!locate_readable(how, designator, &place) || place.base->kind == EXPRESSION_STRING ||
        !has_known_contents(how, place.base->declaration))
        return NULL;
    const Initializer *contents = place.base->declaration->initializer;
    *offset = place.integer;
    bool is_inside =
        place.integer <= contents->size && ctype_size(designator->type) <= contents->size - *offset;
    return is_inside ? contents : NULL;
}
