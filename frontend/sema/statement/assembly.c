/* `asm` statements. What a constraint's letters mean is the back end's affair; here it matters
 * only whether an operand is read or written, and whether it must be in memory. */
#include "frontend/sema/statement/assembly.h"

#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/literal.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/statement/jump.h"
#include "frontend/sema/statement/statement.h"
#include "frontend/sema/warning/constraint.h"
#include "middle/target.h"
#include "support/text.h"

enum { SECTION_OUTPUTS = 1, SECTION_INPUTS, SECTION_CLOBBERS, SECTION_LABELS };

AssemblyQualifiers add_assembly_qualifier(Sema *sema, AssemblyQualifiers earlier, Token keyword)
{
    if (keyword.number != QUALIFIER_VOLATILE)
        warning_at(sema->context, WARNING_TOLERATED, keyword.location,
                   "'%s' is no qualifier of 'asm', and is taken as 'volatile'", keyword.name->text);
    earlier.is_volatile = true;
    return earlier;
}

AssemblyParts *begin_assembly_parts(Sema *sema, const TokenList *text)
{
    AssemblyParts *parts = arena_new(&sema->temporary, AssemblyParts);
    parts->statement = arena_new(&sema->temporary, AsmStatement);
    parts->statement->text = check_plain_string(sema, text);
    return parts;
}

AssemblyItem *new_assembly_item(Sema *sema, const Name *name, const TokenList *text,
                                Expression *operand, Location location)
{
    AssemblyItem item = {name, text ? check_plain_string(sema, text) : NULL, operand, location};
    return arena_copy(&sema->temporary, &item, sizeof item);
}

/* `names` end at a null, or after `most` of them. */
static bool is_among(const char *name, const char *const *names, size_t most)
{
    for (size_t i = 0; i < most && names[i]; i++) {
        if (strcmp(name, names[i]) == 0)
            return true;
    }
    return false;
}

static bool allows_only_memory(const Sema *sema, const char *constraint)
{
    bool allows_memory = false;
    for (; *constraint; constraint++) {
        if (strchr(sema->target->layout.assembly.memory_constraints, *constraint))
            allows_memory = true;
        else if (!strchr("<>=+&%,", *constraint))
            return false;
    }
    return allows_memory;
}

/* An object that no general register holds takes the memory that its constraint also allows. An
 * array stands for its address, and a vector has registers of its own. */
static bool goes_in_memory(const Sema *sema, const char *constraint, const Expression *operand)
{
    if (allows_only_memory(sema, constraint))
        return true;
    const CType *type = operand->type;
    if (!operand->is_lvalue || type->kind == CTYPE_ARRAY || type->kind == CTYPE_VECTOR ||
        !ctype_is_complete(type))
        return false;
    bool fits_register = is_power_of_2(ctype_size(type)) && ctype_size(type) <= POINTER_SIZE;
    return !fits_register &&
           (strpbrk(constraint, "gX") ||
            strpbrk(constraint, sema->target->layout.assembly.memory_constraints));
}

/* Old programs cast their outputs, which gcc allows where the cast changes no bit. */
static Expression *without_idle_cast(Expression *output)
{
    if (output->kind != EXPRESSION_CONVERT || output->operand->kind != EXPRESSION_LOAD)
        return output;
    const CType *from = output->operand->type, *to = output->type;
    bool is_idle =
        ctype_fits_word(from) && ctype_fits_word(to) && ctype_size(from) == ctype_size(to);
    return is_idle ? output->operand->operand : output;
}

static Expression *check_output(Sema *sema, const char *constraint, Expression *operand)
{
    if (!strpbrk(constraint, "=+"))
        return reject(sema, operand, "the constraint of an output must start with '=' or '+'");
    operand = without_idle_cast(operand);
    bool is_whole_array = operand->type->kind == CTYPE_ARRAY && operand->is_lvalue;
    if (!is_whole_array && !is_stack_pointer(operand) && !check_modifiable(sema, operand))
        return error_node(sema, range_of(operand));
    return operand;
}

static Expression *check_input(Sema *sema, const char *constraint, Expression *operand)
{
    if (strpbrk(constraint, "=+"))
        return reject(sema, operand, "the constraint of an input cannot have '=' or '+'");
    if (goes_in_memory(sema, constraint, operand) && operand->is_lvalue)
        return operand;
    operand = value_of(sema, operand);
    if (operand->type->kind == CTYPE_VOID)
        return reject(sema, operand, "an operand cannot be void");
    if (allows_only_memory(sema, constraint))
        return reject(sema, operand, "an operand in memory must be an lvalue");
    return operand;
}

/* For an output such as "=@ccz", the name of its condition. NULL for any other. */
static const char *check_flag_output(Sema *sema, const char *constraint, const Expression *output)
{
    if (!skip_prefix(&constraint, "=@cc"))
        return NULL;
    if (!is_among(constraint, sema->target->layout.assembly.conditions, SIZE_MAX))
        reject(sema, output, "this target has no condition '%s'", constraint);
    else if (!ctype_is_integer(output->type))
        reject(sema, output, "an output from the flags must be an integer");
    return constraint;
}

/* `expression` is the checked operand of `item`. */
static AsmOperand make_operand(Sema *sema, const AssemblyItem *item, Expression *expression)
{
    const char *condition = check_flag_output(sema, item->text, expression);
    bool is_memory = !condition && goes_in_memory(sema, item->text, expression);
    if (is_memory && bit_field_of(expression))
        expression = reject(sema, expression, "a bit-field cannot be an operand in memory");
    if (is_memory)
        take_address(expression);
    return (AsmOperand){item->name, item->text, expression, condition, is_memory};
}

void add_assembly_item(Sema *sema, AssemblyParts *parts, const AssemblyItem *item)
{
    AsmStatement *assembly = parts->statement;
    if (parts->section == SECTION_OUTPUTS && item->operand)
        vector_push(&sema->temporary, &assembly->outputs,
                    make_operand(sema, item, check_output(sema, item->text, item->operand)));
    else if (parts->section == SECTION_INPUTS && item->operand)
        vector_push(&sema->temporary, &assembly->inputs,
                    make_operand(sema, item, check_input(sema, item->text, item->operand)));
    else if (parts->section == SECTION_CLOBBERS && item->text && !item->operand)
        vector_push(&sema->temporary, &assembly->clobbers, item->text);
    else if (parts->section == SECTION_LABELS && !item->text)
        vector_push(&sema->temporary, &assembly->labels,
                    jump_to_label(sema, (Token){.name = item->name, .location = item->location}));
    else
        error_at(
            sema->context, item->location,
            "an 'asm' has outputs, inputs, clobbers and labels, in that order, between colons");
}

Statement *finish_assembly_parts(Sema *sema, AssemblyParts *parts, AssemblyQualifiers qualifiers,
                                 Location location)
{
    Statement *statement = new_statement(sema, STATEMENT_ASM, location);
    AsmStatement *assembly = parts->statement;
    assembly->is_basic = parts->section == 0;
    assembly->is_volatile =
        qualifiers.is_volatile || !assembly->outputs.count || assembly->labels.count;
    statement->assembly = assembly;
    if (parts->section > (qualifiers.may_jump ? SECTION_LABELS : SECTION_CLOBBERS))
        warning_at(sema->context, WARNING_TOLERATED, location,
                   "too many colons: an 'asm' has three, and an 'asm goto' four");
    warn_about_assembly_operands(sema, assembly);
    return statement;
}

void add_file_scope_assembly(Sema *sema, const TokenList *text)
{
    vector_push(&sema->permanent, &sema->unit.assembly, check_plain_string(sema, text));
}

void assign_register(Sema *sema, Declaration *variable, const Name *name)
{
    const AssemblySyntax *syntax = &sema->target->layout.assembly;
    const char *text = name->text + (name->text[0] == '%');
    variable->assembly_name = name;
    variable->is_stack_pointer = is_among(text, syntax->stack_pointer, MOST_REGISTER_NAMES);
    variable->is_frame_pointer = is_among(text, syntax->frame_pointer, MOST_REGISTER_NAMES);
    if (variable->is_stack_pointer && !ctype_fits_word(variable->type) &&
        variable->type->kind != CTYPE_ERROR)
        error_at(sema->context, variable->location, "the stack pointer cannot have the type %s",
                 quoted_type(sema, variable->type));
}
