/* `switch` and its labels (C17 6.8.4.2), with GNU C's ranges. */
#include "frontend/sema/statement/switch.h"

#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/statement/jump.h"
#include "frontend/sema/statement/statement.h"
#include "frontend/sema/warning/warning.h"

#include <stdlib.h>

void begin_switch_body(Sema *sema, Expression *value)
{
    value = promote(sema, value);
    if (!ctype_is_integer(value->type)) {
        bool is_text = value->type->kind == CTYPE_POINTER && value->type->base->kind == CTYPE_CHAR;
        value =
            reject(sema, value, "'switch' needs an integer, but this has type %s%s",
                   quoted_type(sema, value->type), is_text ? "; compare strings with strcmp" : "");
    }
    sema->function.enclosing->statement->expression = value;
    begin_body(sema);
}

/* The switch that a label at `location` belongs to, or NULL. */
static Statement *enclosing_switch(Sema *sema, const char *label, Location location)
{
    const Enclosing *enclosing = sema->function.enclosing->innermost_switch;
    if (!enclosing) {
        error_at(sema->context, location, "'%s' is not inside a 'switch'", label);
        return NULL;
    }
    check_jump(sema, enclosing->barrier, sema->function.barrier, location);
    return enclosing->statement;
}

static bool is_below(const Expression *left, const Expression *right)
{
    return ctype_is_signed(left->type) ? (Int128)left->integer < (Int128)right->integer
                                       : left->integer < right->integer;
}

static Expression *check_case_value(Sema *sema, Expression *value, const CType *type)
{
    if (type->kind == CTYPE_ERROR)
        return error_node(sema, range_of(value));
    value = check_integer_constant(sema, value, "a case label");
    warn_about_lost_value(sema, value, type);
    return convert_to(sema, value, type);
}

Statement *check_case(Sema *sema, Expression *low, Expression *high, Location location)
{
    Statement *label = new_statement(sema, STATEMENT_EMPTY, location);
    Statement *owner = enclosing_switch(sema, "case", location);
    if (!owner)
        return label;
    low = check_case_value(sema, low, owner->expression->type);
    high = high ? check_case_value(sema, high, owner->expression->type) : low;
    if (is_erroneous(low) || is_erroneous(high))
        return label;
    if (is_below(high, low)) {
        warning_at(sema->context, WARNING_OTHER, location, "the range of this case is empty");
        return label;
    }
    label->kind = STATEMENT_CASE;
    label->target = owner;
    label->low = low;
    label->high = high;
    label->index = owner->cases.count;
    vector_push(&sema->temporary, &owner->cases, label);
    return label;
}

Statement *check_default(Sema *sema, Location location)
{
    Statement *label = new_statement(sema, STATEMENT_DEFAULT, location);
    Statement *owner = label->target = enclosing_switch(sema, "default", location);
    if (owner && owner->default_case) {
        error_at(sema->context, location, "this 'switch' has two 'default' labels");
        note_at(sema->context, owner->default_case->location, "the other is here");
    } else if (owner) {
        owner->default_case = label;
    }
    return label;
}

/* By value, and then as written. */
static int compare_cases(const void *left, const void *right)
{
    const Statement *first = *(Statement *const *)left, *second = *(Statement *const *)right;
    if (first->low->integer != second->low->integer)
        return is_below(first->low, second->low) ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

static void report_duplicate(Sema *sema, const Statement *first, const Statement *second)
{
    long long value = second->low->integer;
    if (first->index > second->index)
        SWAP(first, second);
    reject(sema, second->low, "duplicate case value %lld", value);
    note_at(sema->context, first->low->begin, "the other is here");
}

Statement *finish_switch(Sema *sema, Statement *body, Location end)
{
    Statement *statement = leave_statement(sema, end);
    Statement **cases = statement->cases.items;
    statement->body = body;
    if (cases)
        qsort(cases, statement->cases.count, sizeof *cases, compare_cases);
    for (uint32_t i = 1; i < statement->cases.count; i++) {
        if (!is_below(cases[i - 1]->high, cases[i]->low))
            report_duplicate(sema, cases[i - 1], cases[i]);
    }
    for (uint32_t i = 0; i < statement->cases.count; i++)
        cases[i]->index = i;
    warn_about_unhandled_cases(sema, statement);
    return statement;
}
