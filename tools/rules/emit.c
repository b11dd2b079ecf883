/* Writes rules as C. Each commuted form of a rule becomes a run of tests on one line, which a
 * #line directive ties to the rule, under the cases of its outermost opcodes:
 *
 *     do { if (!(test)) break; Value x = root_0; ... return result; } while (0);
 *
 * The values under `root` are named by their path: root_1_0 is operand 0 of operand 1. */
#include "tools/rules/rules.h"

#include <ctype.h>

#define OPCODE(name, ...) [OP_##name] = "OP_" #name,
static const char *const opcode_names[OPCODE_COUNT] = {
#include "middle/ir/opcodes.def"
};
#undef OPCODE

/* A rule with the operands of some of its nodes exchanged. */
typedef struct Form {
    const Rule *rule;
    Vector(const Pattern *) swapped;
} Form;

typedef Vector(Form) FormList;

typedef struct Emitter {
    Arena *arena;
    Buffer *output;
    const Form *form;
    uint32_t root_operands;       /* how many the current case has read already */
    Vector(const char *) bound;   /* the names that the form has declared */
    Vector(const char *) covered; /* the inner instructions that it has matched */
    int temporaries;
} Emitter;

/* What a template's variables stand for. */
typedef struct Arguments {
    const char *value, *user, *opcode, *count, *operands, *type, *flags;
} Arguments;

/* Commuted forms. */

static bool is_swapped(const Form *form, const Pattern *pattern)
{
    for_each (swapped, &form->swapped)
        if (*swapped == pattern)
            return true;
    return false;
}

static bool matches_opcode(const Pattern *pattern, bool swapped, Opcode opcode)
{
    return pattern->opcodes.has[swapped ? commuted_opcode(opcode) : opcode];
}

static int count_bindings(const Pattern *pattern, const char *name)
{
    int count = pattern->name && strcmp(pattern->name, name) == 0;
    for_each (operand, &pattern->operands)
        count += count_bindings(*operand, name);
    return count;
}

static bool matches_anything(const Rule *rule, const Pattern *pattern)
{
    return pattern->kind == PATTERN_ANY && !pattern->conditions.count &&
           (!pattern->name || (!rule->guard && count_bindings(rule->pattern, pattern->name) == 1));
}

/* Whether exchanging the operands of `pattern` lets the rule match something new. */
static bool is_worth_swapping(const Rule *rule, const Pattern *pattern)
{
    if (pattern->is_ordered || pattern->operands.count != 2)
        return false;
    const Pattern *left = pattern->operands.items[0], *right = pattern->operands.items[1];
    if (rule->settings.constants_right && right->kind == PATTERN_CONSTANT)
        return false;
    bool is_symmetric = matches_anything(rule, left) && matches_anything(rule, right);
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        if (matches_opcode(pattern, true, opcode) &&
            !(is_symmetric && pattern->opcodes.has[opcode]))
            return true;
    return false;
}

/* Doubles the forms from `first` on for each node of `pattern` that commutes. */
static void derive_forms(Arena *arena, FormList *forms, uint32_t first, const Pattern *pattern)
{
    if (is_worth_swapping(forms->items[first].rule, pattern)) {
        for (uint32_t index = first, end = forms->count; index < end; index++) {
            Form form = {.rule = forms->items[index].rule};
            for_each (swapped, &forms->items[index].swapped)
                vector_push(arena, &form.swapped, *swapped);
            vector_push(arena, &form.swapped, pattern);
            vector_push(arena, forms, form);
        }
    }
    for_each (operand, &pattern->operands)
        derive_forms(arena, forms, first, *operand);
}

/* Templates. */

static const char *expand(const Emitter *emitter, const char *template, Arguments arguments)
{
    const Rule *rule = emitter->form->rule;
    const char *const variables[][2] = {
        {"1", arguments.value},           {"user", arguments.user},
        {"opcode", arguments.opcode},     {"count", arguments.count},
        {"operands", arguments.operands}, {"type", arguments.type},
        {"flags", arguments.flags},       {"rule", rule->name},
    };
    const char *dollar = strchr(template, '$');
    if (!dollar)
        return template;
    for (size_t index = 0; index < COUNT_OF(variables); index++) {
        const char *name = variables[index][0], *text = variables[index][1];
        if (!text || strncmp(dollar + 1, name, strlen(name)) != 0)
            continue;
        int length = dollar - template;
        while (!*text && length > 0 && strchr(", ", template[length - 1]))
            length--;
        return arena_format(emitter->arena, "%.*s%s%s", length, template, text,
                            expand(emitter, dollar + 1 + strlen(name), arguments));
    }
    rule_error(rule->place, "the template has no variable '%s'", dollar);
}

static const char *template_of(const Emitter *emitter, Template template)
{
    return emitter->form->rule->settings.templates[template];
}

static const char *apply(const Emitter *emitter, Template template, const char *value)
{
    return expand(emitter, template_of(emitter, template), (Arguments){.value = value});
}

/* Matching. */

static void emit_test(Emitter *emitter, const char *format, ...) PRINTF_LIKE(2);

static void emit_test(Emitter *emitter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_string(emitter->output, "if (!(");
    buffer_format_list(emitter->output, format, arguments);
    buffer_string(emitter->output, ")) break; ");
    va_end(arguments);
}

/* Declares `name`, or compares with it if it is a literal or declared already. */
static void bind(Emitter *emitter, const char *type, const char *name, const char *value)
{
    bool is_known = isdigit(name[0]) || name[0] == '-';
    for_each (bound, &emitter->bound)
        is_known |= strcmp(*bound, name) == 0;
    if (is_known) {
        emit_test(emitter, "%s == %s", value, name);
        return;
    }
    buffer_format(emitter->output, "%s %s = %s; (void)%s; ", type, name, value, name);
    vector_push(emitter->arena, &emitter->bound, name);
}

static void match_opcode(Emitter *emitter, const Pattern *pattern, const char *value,
                         const char *user)
{
    bool swapped = is_swapped(emitter->form, pattern), is_variadic = false;
    const char *test = NULL;
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        if (!matches_opcode(pattern, swapped, opcode))
            continue;
        is_variadic |= opcode_info[opcode].operand_count == VARIADIC;
        test = arena_format(emitter->arena, "%s%s%s_opcode == %s", test ? test : "",
                            test ? " || " : "", value, opcode_names[opcode]);
    }
    if (user)
        emit_test(emitter, "%s", test);
    if (is_variadic && (pattern->operands.count || !pattern->is_open))
        emit_test(emitter, "operand_count(fn, %s) %s %u", value,
                  pattern->is_open ? ">=" : "==", pattern->operands.count);
    if (pattern->detail)
        bind(emitter, "Opcode", pattern->detail,
             arena_format(emitter->arena, swapped ? "commuted_opcode(%s_opcode)" : "%s_opcode",
                          value));
}

static void declare_operand(Emitter *emitter, const char *user, uint32_t index)
{
    const char *value = arena_format(emitter->arena, "%s_%u", user, index);
    buffer_format(emitter->output, "Value %s = operand(fn, %s, %u); ", value, user, index);
    buffer_format(emitter->output, "Opcode %s_opcode = opcode_of(fn, %s); (void)%s_opcode; ", value,
                  value, value);
}

/* `user` is null for the root. */
static void match(Emitter *emitter, const Pattern *pattern, const char *value, const char *user)
{
    if (pattern->kind == PATTERN_INSTRUCTION)
        match_opcode(emitter, pattern, value, user);
    if (pattern->kind == PATTERN_CONSTANT) {
        emit_test(emitter, "%s", apply(emitter, TEMPLATE_IS_CONSTANT, value));
        if (pattern->detail)
            bind(emitter, "int64_t", pattern->detail,
                 apply(emitter, TEMPLATE_READ_CONSTANT, value));
    }
    if (pattern->name)
        bind(emitter, "Value", pattern->name, value);
    for (uint32_t index = 0; index < pattern->operands.count; index++) {
        uint32_t actual = index ^ is_swapped(emitter->form, pattern);
        if (user || actual >= emitter->root_operands)
            declare_operand(emitter, value, actual);
        match(emitter, pattern->operands.items[index],
              arena_format(emitter->arena, "%s_%u", value, actual), value);
    }
    Arguments arguments = {.value = value, .user = user};
    for_each (condition, &pattern->conditions)
        emit_test(emitter, "%s", expand(emitter, *condition, arguments));
    if (pattern->kind != PATTERN_INSTRUCTION || !user)
        return;
    const char *look_through = template_of(emitter, TEMPLATE_LOOK_THROUGH);
    if (look_through)
        emit_test(emitter, "%s", expand(emitter, look_through, arguments));
    vector_push(emitter->arena, &emitter->covered, value);
}

/* Results. */

static const char *build(Emitter *emitter, const Result *result, const char *type, bool is_root);

/* Builds the operands of a node and returns their list. */
static const char *build_operands(Emitter *emitter, const Result *node, const char *root_type)
{
    const char **values = arena_array(emitter->arena, const char *, node->operands.count);
    const char *number_type = root_type;
    for (uint32_t index = 0; index < node->operands.count; index++) {
        if (node->operands.items[index]->kind == RESULT_NUMBER)
            continue;
        values[index] = build(emitter, node->operands.items[index], root_type, false);
        bool is_condition = index == 0 && strcmp(node->text, opcode_names[OP_SELECT]) == 0;
        if (node->kind == RESULT_IR && !is_condition)
            number_type = arena_format(emitter->arena, "type_of(fn, %s)", values[index]);
    }
    const char *list = "";
    for (uint32_t index = 0; index < node->operands.count; index++) {
        if (!values[index])
            values[index] = build(emitter, node->operands.items[index], number_type, false);
        list = arena_format(emitter->arena, "%s%s%s", list, index ? ", " : "", values[index]);
    }
    return list;
}

static const char *result_template(const Emitter *emitter, ResultKind kind, bool is_root)
{
    if (kind == RESULT_CODE)
        return "$1";
    if (is_root && template_of(emitter, TEMPLATE_ROOT_LEAF + kind))
        return template_of(emitter, TEMPLATE_ROOT_LEAF + kind);
    if (!template_of(emitter, TEMPLATE_LEAF + kind))
        rule_error(emitter->form->rule->place, "no template builds this kind of node");
    return template_of(emitter, TEMPLATE_LEAF + kind);
}

/* Returns C for the node. An inner one goes through a temporary, which fixes the order. */
static const char *build(Emitter *emitter, const Result *result, const char *type, bool is_root)
{
    Arguments arguments = {
        .value = result->text,
        .opcode = result->text,
        .count = arena_format(emitter->arena, "%u", result->operands.count),
        .operands = build_operands(emitter, result, type),
        .type = result->type ? result->type : type,
        .flags = result->flags ? result->flags : "0",
    };
    const char *code = expand(emitter, result_template(emitter, result->kind, is_root), arguments);
    if (is_root)
        return code;
    const char *temporary = arena_format(emitter->arena, "built_%d", emitter->temporaries++);
    buffer_format(emitter->output, "%s %s = %s; ", template_of(emitter, TEMPLATE_TEMPORARY),
                  temporary, code);
    return temporary;
}

/* Functions. */

static void emit_place(Emitter *emitter, Place place)
{
    buffer_format(emitter->output, "\n#line %d ", place.line);
    buffer_quoted(emitter->output, place.path, strlen(place.path));
    buffer_char(emitter->output, '\n');
}

static void emit_form(Emitter *emitter, const Form *form)
{
    const Rule *rule = form->rule;
    emitter->form = form;
    emitter->bound.count = emitter->covered.count = emitter->temporaries = 0;
    emit_place(emitter, rule->place);
    buffer_format(emitter->output, "do { /* %s */ ", rule->name);
    match(emitter, rule->pattern, "root", NULL);
    if (rule->guard)
        emit_test(emitter, "%s", rule->guard);
    if (template_of(emitter, TEMPLATE_COVERED))
        for_each (value, &emitter->covered)
            buffer_format(emitter->output, "%s; ", apply(emitter, TEMPLATE_COVERED, *value));
    const char *result = build(emitter, rule->result, "type_of(fn, root)", true);
    buffer_format(emitter->output, "%s; } while (0);", apply(emitter, TEMPLATE_ACCEPT, result));
}

static bool applies_to(const Form *form, Opcode opcode)
{
    return matches_opcode(form->rule->pattern, is_swapped(form, form->rule->pattern), opcode);
}

static bool can_share_case(const FormList *forms, Opcode first, Opcode second)
{
    for_each (form, forms)
        if (applies_to(form, first) != applies_to(form, second))
            return false;
    return opcode_info[first].operand_count == opcode_info[second].operand_count;
}

/* One case for `opcode` and the later ones that have the same forms. */
static void emit_case(Emitter *emitter, const FormList *forms, Opcode opcode, OpcodeSet *pending)
{
    for (int other = opcode; other < OPCODE_COUNT; other++) {
        if (can_share_case(forms, opcode, other)) {
            buffer_format(emitter->output, "\ncase %s:", opcode_names[other]);
            pending->has[other] = false;
        }
    }
    buffer_string(emitter->output, " { ");
    emitter->root_operands = MAX(opcode_info[opcode].operand_count, 0);
    for (uint32_t index = 0; index < emitter->root_operands; index++)
        declare_operand(emitter, "root", index);
    for_each (form, forms)
        if (applies_to(form, opcode))
            emit_form(emitter, form);
    buffer_string(emitter->output, "\nbreak; }");
}

static void emit_function(Emitter *emitter, const RuleFunction *function)
{
    if (!function->rules.count)
        rule_error(function->place, "the function has no rules");
    FormList forms = {0};
    for_each (rule, &function->rules) {
        vector_push(emitter->arena, &forms, (Form){.rule = rule});
        derive_forms(emitter->arena, &forms, forms.count - 1, rule->pattern);
    }
    OpcodeSet pending = {0};
    for_each (form, &forms)
        for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
            pending.has[opcode] |= applies_to(form, opcode);

    emit_place(emitter, function->place);
    buffer_format(emitter->output, "%s {\n", function->head);
    for_each (line, &function->prologue)
        buffer_format(emitter->output, "%s\n", *line);
    buffer_string(emitter->output, "Opcode root_opcode = opcode_of(fn, root);\n");
    buffer_string(emitter->output, "switch (root_opcode) {");
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        if (pending.has[opcode])
            emit_case(emitter, &forms, opcode, &pending);
    buffer_format(emitter->output, "\ndefault: break;\n}\n%s\n}\n",
                  vector_last(&function->rules).settings.templates[TEMPLATE_REJECT]);
}

void emit_rules(Arena *arena, const RuleFile *file, Buffer *output)
{
    Emitter emitter = {.arena = arena, .output = output};
    buffer_string(output, "/* Generated by tools/rules. */");
    for_each (function, file)
        emit_function(&emitter, function);
}
