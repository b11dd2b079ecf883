/* The templates and constraints of inline assembly: names become numbers.
 *
 * The IR's asm cannot jump. So each label of an `asm goto` is replaced by one at the end of the
 * template, which sets an extra output to say where the code after the asm should go. Nor
 * can it give the flags, so the template ends by copying each condition to a register. */
#include "frontend/lower/assembly.h"
#include "middle/target.h"
#include "support/buffer.h"

#include <ctype.h>
#include <stdlib.h>

/* These are unique to each copy of the statement. */
#define EXIT_LABEL ".Lgoto%%=_%u"
#define END_LABEL ".Lgoto%%=_end"

typedef struct TextWriter {
    Lowering *lowering;
    const Statement *statement;
    const AsmStatement *assembly;
    const AssemblySyntax *syntax;
    Buffer out;
} TextWriter;

static TextWriter begin_text(Lowering *lowering, const Statement *statement)
{
    return (TextWriter){lowering, statement, statement->assembly,
                        .syntax = &lowering->fn->module->target->layout.assembly};
}

static const char *finish_text(TextWriter *writer)
{
    const char *text = arena_string(&writer->lowering->fn->module->arena, buffer_text(&writer->out),
                                    writer->out.length);
    buffer_free(&writer->out);
    return text;
}

/* NULL past the outputs and inputs. */
static const AsmOperand *operand_at(const AsmStatement *assembly, uint64_t number)
{
    if (number < assembly->outputs.count)
        return &assembly->outputs.items[number];
    number -= assembly->outputs.count;
    return number < assembly->inputs.count ? &assembly->inputs.items[number] : NULL;
}

/* The labels are numbered after the operands, of which those with `+` count twice. */
static uint32_t first_label_number(const AsmStatement *assembly)
{
    uint32_t number = assembly->outputs.count + assembly->inputs.count;
    for_each (output, &assembly->outputs)
        number += strchr(output->constraint, '+') != NULL;
    return number;
}

/* Moves `*text` past a `[name]`, and returns the number of that operand or label. */
static uint32_t read_name(const TextWriter *writer, const char **text)
{
    const AsmStatement *assembly = writer->assembly;
    Context *context = writer->lowering->fn->module->context;
    size_t length = strcspn(++*text, "]");
    const Name *name = intern(&context->names, *text, length);
    *text += length + ((*text)[length] == ']');
    for (uint32_t i = 0; operand_at(assembly, i); i++)
        if (operand_at(assembly, i)->name == name)
            return i;
    for (uint32_t i = 0; i < assembly->labels.count; i++)
        if (assembly->labels.items[i]->name == name)
            return first_label_number(assembly) + i;
    error_at(context, writer->statement->location, "no operand of this asm is named '%s'",
             name->text);
    return 0;
}

static uint64_t read_number(const char **text)
{
    char *end;
    uint64_t number = strtoul(*text, &end, 10);
    *text = end;
    return number;
}

/* `modifier` is a letter, or empty. */
static void write_operand(TextWriter *writer, const char *modifier, uint64_t number)
{
    const AsmStatement *assembly = writer->assembly;
    const AsmOperand *operand = operand_at(assembly, number);
    const Declaration *variable = operand ? register_variable(operand) : NULL;
    uint64_t label = number - first_label_number(assembly);
    if (label < assembly->labels.count) {
        buffer_format(&writer->out, EXIT_LABEL, (unsigned)label);
    } else if (variable && variable->is_stack_pointer && !*modifier &&
               ctype_size(variable->type) == POINTER_SIZE) {
        buffer_format(&writer->out, "%s%s", writer->syntax->register_prefix,
                      writer->syntax->stack_pointer[0]);
    } else {
        bool follows_extra_output = assembly->labels.count && number >= assembly->outputs.count;
        buffer_format(&writer->out, "%%%s%lu", modifier, number + follows_extra_output);
    }
}

/* Handles what follows a percent sign at `text`, and returns where that ends. */
static const char *write_escape(TextWriter *writer, const char *text)
{
    const char modifier[] = {isalpha((unsigned char)*text) ? *text : 0, 0};
    const char *operand = text + strlen(modifier);
    if (*operand != '[' && !isdigit((unsigned char)*operand)) {
        bool is_percent_sign = *text == '%';
        buffer_string(&writer->out, is_percent_sign ? "%%" : "%");
        return text + is_percent_sign;
    }
    write_operand(writer, modifier,
                  *operand == '[' ? read_name(writer, &operand) : read_number(&operand));
    return operand;
}

static void write_exits(TextWriter *writer)
{
    Buffer *out = &writer->out;
    uint32_t output = writer->assembly->outputs.count;
    buffer_string(out, "\n\t");
    buffer_format(out, writer->syntax->set_operand, output, 0);
    for (uint32_t i = 0; i < writer->assembly->labels.count; i++) {
        buffer_format(out, "\n\t%s " END_LABEL "\n" EXIT_LABEL ":\n\t", writer->syntax->jump, i);
        buffer_format(out, writer->syntax->set_operand, output, i + 1);
    }
    buffer_format(out, "\n" END_LABEL ":");
}

static void write_flag_outputs(TextWriter *writer)
{
    for (uint32_t i = 0; i < writer->assembly->outputs.count; i++) {
        const char *condition = writer->assembly->outputs.items[i].condition;
        if (!condition)
            continue;
        buffer_string(&writer->out, "\n\t");
        buffer_format(&writer->out, writer->syntax->set_to_condition, i, condition);
    }
}

const char *lower_template(Lowering *lowering, const Statement *statement)
{
    TextWriter writer = begin_text(lowering, statement);
    bool is_basic = writer.assembly->is_basic;
    for (const char *text = writer.assembly->text; *text;) {
        char character = *text++;
        if (character == '%' && !is_basic) {
            text = write_escape(&writer, text);
            continue;
        }
        if (is_basic && strchr("%{|}", character))
            buffer_char(&writer.out, '%');
        buffer_char(&writer.out, character);
    }
    if (writer.assembly->labels.count)
        write_exits(&writer);
    write_flag_outputs(&writer);
    return finish_text(&writer);
}

const char *lower_constraint(Lowering *lowering, const Statement *statement, const char *constraint)
{
    TextWriter writer = begin_text(lowering, statement);
    while (*constraint) {
        if (*constraint == '[')
            buffer_integer(&writer.out, read_name(&writer, &constraint));
        else if (!strchr("=+&% ", *constraint++))
            buffer_char(&writer.out, constraint[-1]);
    }
    return finish_text(&writer);
}
