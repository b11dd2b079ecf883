/* Expanding Mini-C's `parallel for`:
 *
 *     partial = region(count, size of a partial) for (begin, end, partial, is_new) {
 *         if (is_new) partial->sum = 0;
 *         sum' = partial->sum;
 *         for (each iteration from begin up to end) body, with sum' for sum;
 *         partial->sum = sum';
 *     }
 *     for (; partial; partial = __minicc_next_partial(partial)) sum += partial->sum;
 *
 * So the variable itself is never shared. An array is reduced in the partial directly. */
#include "frontend/parallel/expand/expand.h"
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"

/* As in runtime/parallel_for.h. */
enum { PARALLEL_FOR_ROUNDS = 1, PARTIAL_ALIGNMENT = 16 };

/* One reduction's place in a partial. */
typedef struct Field {
    const InferredReduction *reduction;
    Expression *model; /* a copy of its first designator */
    const CType *type; /* of one scalar */
    Expression *offset, *count;
    Declaration *stand_in;
} Field;

typedef Vector(Field) FieldList;

static Expression *length_of(Writer *writer, const CType *array)
{
    if (array->has_length)
        return make_count(writer, array->length);
    return make_quotient(writer, make_size(writer, array), make_size(writer, array->base));
}

/* In these three, `varying` tells the selections that range over a whole dimension. */

static Expression *count_scalars(Writer *writer, const Expression *designator, uint64_t varying)
{
    if (!varying)
        return make_count(writer, 1);
    const Expression *whole = enclosing_designator(designator);
    Expression *count = count_scalars(writer, whole, varying >> 1);
    return varying & 1 ? make_product(writer, count, length_of(writer, whole->type)) : count;
}

/* Which of those scalars `designator` is, or NULL for the first. */
static Expression *flat_index(Writer *writer, const Expression *designator, uint64_t varying)
{
    if (!varying)
        return NULL;
    const Expression *whole = enclosing_designator(designator);
    Expression *index = flat_index(writer, whole, varying >> 1);
    if (!(varying & 1))
        return index;
    Expression *subscript = subscript_of(designator);
    if (!index)
        return subscript;
    index = make_product(
        writer, index,
        make_cast(writer, length_of(writer, whole->type), writer->sema->types.ptrdiff));
    return subscript ? make_sum(writer, index, subscript) : index;
}

/* The reverse: scalar number `index` along the path of `model`. */
static Expression *original_scalar(Writer *writer, Expression *model, uint64_t varying,
                                   Expression *index)
{
    if (!varying)
        return model;
    Expression *whole = enclosing_designator(model);
    if (model->kind == EXPRESSION_MEMBER) {
        Expression *member = arena_copy(writer->sema->tree, model, sizeof *model);
        member->operand = original_scalar(writer, whole, varying >> 1, index);
        return member;
    }
    Expression *subscript = varying & 1 ? index : subscript_of(model);
    if ((varying & 1) && varying > 1) {
        subscript = make_binary(writer, index, OPERATOR_REMAINDER, length_of(writer, whole->type));
        index = make_quotient(writer, index, length_of(writer, whole->type));
    }
    return make_element(writer, original_scalar(writer, whole, varying >> 1, index), model->type,
                        subscript);
}

static Expression *partial_scalar(Writer *writer, const Field *field, Expression *partial,
                                  Expression *index)
{
    Expression *first =
        make_element(writer, partial, basic_type(writer->sema, CTYPE_CHAR), field->offset);
    return make_element(writer, make_address(writer, first), field->type, index);
}

static void remark_reduction(Writer *writer, const Field *field)
{
    static const char *const kinds[] = {
        [REDUCTION_SUM] = "a sum",         [REDUCTION_PRODUCT] = "a product",
        [REDUCTION_AND] = "a bitwise and", [REDUCTION_OR] = "a bitwise or",
        [REDUCTION_XOR] = "a bitwise xor", [REDUCTION_MINIMUM] = "a minimum",
        [REDUCTION_MAXIMUM] = "a maximum",
    };
    const char *format = "found a reduction: '%s' is %s";
    if (field->reduction->varying)
        format = "found a reduction: each element of '%s' is %s, taken in copies of the array";
    else if (field->model->kind != EXPRESSION_NAME)
        format = "found a reduction: a part of '%s' is %s";
    remark_at(writer->sema->context, REMARK_PASSED, "outline", field->model->location, format,
              containing_variable(field->model)->name->text, kinds[field->reduction->update->kind]);
}

/* Returns the size of a partial. */
static Expression *lay_out(Writer *writer, const InferredReductions *reductions, FieldList *fields)
{
    Expression *size = make_count(writer, 0);
    for_each (reduction, reductions) {
        const Expression *target = reduction->update->target;
        Field field = {reduction, arena_copy(writer->sema->tree, target, sizeof *target),
                       unqualified_type(writer->sema, target->type), .offset = size};
        field.count = write_once(writer, count_scalars(writer, target, reduction->varying));
        Expression *bytes = make_product(writer, field.count, make_size(writer, field.type));
        size = make_sum(writer, make_sum(writer, size, bytes),
                        make_count(writer, PARTIAL_ALIGNMENT - 1));
        size = write_once(writer, make_binary(writer, size, OPERATOR_AND,
                                              make_count(writer, -PARTIAL_ALIGNMENT)));
        vector_push(writer->sema->tree, fields, field);
        remark_reduction(writer, &field);
    }
    return size;
}

static bool compares_unsigned(const Update *update)
{
    return !ctype_is_floating(update->type) && !ctype_is_signed(update->type);
}

/* The loop may compare a signed variable as unsigned, as `if (strlen(s) > longest)` does. If it
 * compares both ways, its values are those on which the two orders agree. So are those of a minimum
 * that is compared as a wider type: it must not start above candidates that it cannot hold. */
static bool starts_from_unsigned_extreme(const Field *field)
{
    bool is_ever_unsigned = false, is_always_unsigned = true;
    for_each (appearance, &field->reduction->appearances) {
        const Update *update = (*appearance)->update;
        is_ever_unsigned |= compares_unsigned(update);
        is_always_unsigned &=
            compares_unsigned(update) && ctype_size(update->type) == ctype_size(field->type);
    }
    return field->reduction->update->kind == REDUCTION_MAXIMUM ? is_ever_unsigned
                                                               : is_always_unsigned;
}

static Expression *identity_of(Writer *writer, const Field *field)
{
    ReductionKind kind = field->reduction->update->kind;
    const CType *type = field->type;
    /* Adding +0 would turn -0 into +0. */
    if (kind == REDUCTION_SUM && ctype_is_floating(type))
        return real_node(writer->sema, type, real_negate((Real){0}), writer_range(writer));
    if (is_selection(kind) && (ctype_is_signed(type) || type->kind == CTYPE_POINTER) &&
        starts_from_unsigned_extreme(field))
        type = integer_type_of_size(writer->sema, ctype_size(type), false);
    return make_cast(writer, make_identity(writer, kind, type), field->type);
}

static const CType *flat_array_type(Writer *writer, const Field *field)
{
    if (field->count->kind == EXPRESSION_INTEGER)
        return array_type(writer->sema, field->type, field->count->integer);
    Expression *size = make_product(writer, field->count, make_size(writer, field->type));
    return variable_array_type(writer->sema, field->type,
                               write_variable(writer, size)->declaration);
}

/* That of a better value to the best so far, in a minimum or a maximum. */
static Operator relation_of(const Update *update)
{
    return update->kind == REDUCTION_MAXIMUM ? OPERATOR_GREATER : OPERATOR_LESS;
}

/* A partial result is never NaN, so `x = fmax(x, e)` is `x = e > x ? e : x`, which can be
 * vectorized. An integer `x` is kept as it is: its identity may not survive a round trip. */
static void replace_call_by_choice(Writer *writer, const Update *update, Expression *assignment)
{
    Expression **arguments = update->call->call.arguments;
    bool is_old_first = without_conversions(arguments[0])->kind == EXPRESSION_LOAD &&
                        without_conversions(arguments[0])->operand == update->read;
    Expression *old = arguments[!is_old_first], *candidate = make_variable(writer, update->type);
    Expression *is_better = make_binary(writer, candidate, relation_of(update), old);
    is_better->is_reduction_step = true;
    Expression *choice =
        ctype_is_integer(assignment->type)
            ? make_choice(writer, is_better, make_cast(writer, candidate, assignment->type),
                          without_conversions(old))
            : make_cast(writer, make_choice(writer, is_better, candidate, old), assignment->type);
    overwrite_expression(assignment->right,
                         sequence(writer->sema,
                                  make_assignment(writer, candidate, arguments[is_old_first]),
                                  choice));
}

/* Makes the variable that the body updates instead, and rewrites the body. */
static void write_stand_in(Writer *writer, Field *field, Expression *partial)
{
    bool is_array = field->reduction->varying;
    Expression *first = partial_scalar(writer, field, partial, NULL);
    Declaration *original = containing_variable(field->model);
    field->stand_in = make_stand_in(
        writer, original, is_array ? flat_array_type(writer, field) : field->type, is_array);
    field->stand_in->is_address_taken = false;
    if (is_array)
        write_placement(writer, field->stand_in, make_address(writer, first));
    else
        write_assignment(writer, make_name(writer, field->stand_in), first);

    for_each (appearance, &field->reduction->appearances) {
        Expression *designator = (*appearance)->designator;
        Expression *name = make_name(writer, field->stand_in);
        Expression *index = flat_index(writer, designator, field->reduction->varying);
        if (is_array)
            name = check_subscript(writer->sema, name, index ? index : make_count(writer, 0),
                                   writer->location);
        overwrite_expression(designator, name);
        const Update *update = (*appearance)->update;
        mark_steps(update);
        /* A construct within must still recognize the update. */
        if (update->call && designator == update->target && !(*appearance)->is_nested)
            replace_call_by_choice(writer, update, (*appearance)->write);
    }
}

/* The clauses of directives within the body may name a scalar too. */
static void replace_in_clauses(Writer *writer, const FieldList *fields)
{
    Map replacements = {0};
    for_each (field, fields)
        if (field->model->kind == EXPRESSION_NAME)
            map_place(writer->sema->tree, &replacements, pointer_key(field->model->declaration))
                ->pointer = field->stand_in;
    replace_variables(writer->directive->loops.items->statement->body, &replacements);
}

static void write_block_of_iterations(Writer *writer, const OpenRegion *region, FieldList *fields,
                                      Nest *nest)
{
    Expression *begin = add_input(writer, region, count_type(writer));
    Expression *end = add_input(writer, region, count_type(writer));
    Expression *partial = add_input(writer, region, writer->sema->types.void_pointer), *index;
    Mark after_if =
        write_if(writer, add_input(writer, region, basic_type(writer->sema, CTYPE_BOOL)));
    for_each (field, fields) {
        Mark after = write_count_loop(writer, field->count, &index);
        write_assignment(writer, partial_scalar(writer, field, partial, index),
                         identity_of(writer, field));
        go_back(writer, after);
    }
    go_back(writer, after_if);

    nest->is_independent = true;
    for_each (field, fields) {
        write_stand_in(writer, field, partial);
        nest->is_independent &= !field->reduction->varying;
    }
    replace_in_clauses(writer, fields);
    write_chunk(writer, nest, begin, end);
    for_each (field, fields)
        if (!field->reduction->varying)
            write_assignment(writer, partial_scalar(writer, field, partial, NULL),
                             make_name(writer, field->stand_in));
}

static void write_selection(Writer *writer, const Update *update, Expression *target,
                            Expression *source)
{
    Expression *is_better =
        make_binary(writer, make_cast(writer, source, update->type), relation_of(update),
                    make_cast(writer, target, update->type));
    if (update->replaces_nan && ctype_is_floating(target->type))
        is_better = make_binary(writer, is_better, OPERATOR_OR,
                                make_binary(writer, target, OPERATOR_NOT_EQUAL, target));
    write_assignment(writer, target, make_choice(writer, is_better, source, target));
}

static void write_combinations(Writer *writer, const FieldList *fields, Expression *partial)
{
    Expression *next = make_call(writer, CTYPE_POINTER, "__minicc_next_partial", partial), *index;
    write_loop(writer, partial, make_assignment(writer, partial, next));
    for_each (field, fields) {
        const Update *update = field->reduction->update;
        Mark after = write_count_loop(writer, field->count, &index);
        Expression *target =
            original_scalar(writer, field->model, field->reduction->varying, index);
        Expression *source = partial_scalar(writer, field, partial, index);
        /* An element that no iteration updated may be another thread's, or may not exist. */
        if (is_selection(update->kind) || count_subscripts(field->model))
            write_if(writer,
                     make_binary(writer, source, OPERATOR_NOT_EQUAL, identity_of(writer, field)));
        if (is_selection(update->kind))
            write_selection(writer, update, target, source);
        else
            write_combination(writer, update->kind, target, source);
        go_back(writer, after);
    }
}

/* Whether the result may depend on how the iterations are grouped. Among equal floats, a maximum
 * may be +0 or -0; one that is narrowed may be any. */
static bool rounds(const FieldList *fields)
{
    for_each (field, fields) {
        for_each (appearance, &field->reduction->appearances) {
            const Update *update = (*appearance)->update;
            if (!ctype_is_integer(field->type) ||
                (is_selection(update->kind) && !types_are_compatible(update->type, field->type)))
                return true;
        }
    }
    return false;
}

void expand_parallel_for(Writer *writer)
{
    Directive *directive = writer->directive;
    InferredReductions reductions = infer_reductions(writer->sema, directive);
    if (has_errors(writer->sema->context))
        return;
    Nest nest = {0};
    measure_nest(writer, &nest);
    FieldList fields = {0};
    Expression *size = lay_out(writer, &reductions, &fields);
    Expression *flags = make_count(writer, rounds(&fields) ? PARALLEL_FOR_ROUNDS : 0);
    Expression *partial = make_variable(writer, writer->sema->types.void_pointer);
    OpenRegion region = begin_region(
        writer,
        (Primitive){.region = {.kind = REGION_PARALLEL_FOR}, .result = partial->declaration},
        directive->statement->scope, (Expression *[]){nest.count, size, flags, NULL});
    write_block_of_iterations(writer, &region, &fields, &nest);
    end_region(writer, &region);
    if (fields.count)
        write_combinations(writer, &fields, partial);
}
