/* Visiting, comparing and rewriting the typed tree. */
#include "frontend/parallel/walk.h"

static void walk_list(Walker *walker, Statement *first)
{
    for (Statement *statement = first; statement; statement = statement->next)
        walk_statement(walker, statement);
}

static void walk_initializer(Walker *walker, const Declaration *variable)
{
    if (variable->storage == STORAGE_AUTOMATIC && variable->initializer)
        for_each (item, &variable->initializer->items)
            walk_expression(walker, item->value);
}

/* The operands of a node that has at most three, and how many they are. */
static unsigned fixed_operands(const Expression *expression, Expression *operands[3])
{
    switch (expression->kind) {
    case EXPRESSION_DEREFERENCE:
    case EXPRESSION_MEMBER:
    case EXPRESSION_LOAD:
    case EXPRESSION_ADDRESS:
    case EXPRESSION_CONVERT:
    case EXPRESSION_SPLAT:
    case EXPRESSION_NEGATE:
    case EXPRESSION_COMPLEMENT:
    case EXPRESSION_NOT:
    case EXPRESSION_VA_ARG: operands[0] = expression->operand; return 1;
    case EXPRESSION_ELEMENT:
        operands[0] = expression->operand;
        operands[1] = expression->index;
        return 2;
    case EXPRESSION_CONDITIONAL:
        operands[0] = expression->condition;
        operands[1] = expression->left;
        operands[2] = expression->right;
        return 3;
    case EXPRESSION_COMPLEX:
    case EXPRESSION_ARITHMETIC ... EXPRESSION_LOGICAL_OR:
    case EXPRESSION_COMMA ... EXPRESSION_UPDATE:
        operands[0] = expression->left;
        operands[1] = expression->right;
        return 2;
    default: return 0;
    }
}

static bool is_call(const Expression *expression)
{
    return expression->kind == EXPRESSION_CALL || expression->kind == EXPRESSION_BUILTIN;
}

void walk_expression_parts(Walker *walker, Expression *expression)
{
    Expression *operands[3];
    for (unsigned i = 0, count = fixed_operands(expression, operands); i < count; i++)
        walk_expression(walker, operands[i]);
    if (is_call(expression)) {
        walk_expression(walker, expression->call.callee);
        for (uint32_t i = 0; i < expression->call.count; i++)
            walk_expression(walker, expression->call.arguments[i]);
    } else if (expression->kind == EXPRESSION_STATEMENT) {
        walk_statement(walker, expression->block);
        walk_expression(walker, expression->result);
    } else if (expression->kind == EXPRESSION_COMPOUND_LITERAL) {
        walk_initializer(walker, expression->declaration);
    }
}

void walk_expression(Walker *walker, Expression *expression)
{
    if (expression && (!walker->visit_expression || walker->visit_expression(walker, expression)))
        walk_expression_parts(walker, expression);
}

static void walk_clauses(Walker *walker, const Directive *directive)
{
    for_each (clause, &directive->clauses) {
        walk_expression(walker, clause->value);
        walk_expression(walker, clause->length);
    }
}

void walk_statement_parts(Walker *walker, Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_DECLARATION: walk_initializer(walker, statement->declaration); break;
    case STATEMENT_FOR: walk_list(walker, statement->initial); break;
    case STATEMENT_DIRECTIVE: walk_clauses(walker, statement->directive); break;
    case STATEMENT_PRIMITIVE:
        for_each (argument, &statement->primitive->arguments)
            walk_expression(walker, *argument);
        break;
    case STATEMENT_ASM:
        for_each (output, &statement->assembly->outputs)
            walk_expression(walker, output->expression);
        for_each (input, &statement->assembly->inputs)
            walk_expression(walker, input->expression);
        break;
    default: break;
    }
    walk_expression(walker, statement->expression);
    walk_list(walker, statement->body);
    if (statement->kind == STATEMENT_IF)
        walk_statement(walker, statement->otherwise);
    else if (statement->kind == STATEMENT_FOR)
        walk_expression(walker, statement->step);
}

void walk_statement(Walker *walker, Statement *statement)
{
    if (statement && (!walker->visit_statement || walker->visit_statement(walker, statement)))
        walk_statement_parts(walker, statement);
}

static Statement *skip_empty(Statement *statement)
{
    while (statement && statement->kind == STATEMENT_EMPTY)
        statement = statement->next;
    return statement;
}

Statement *sole_statement(Statement *statement)
{
    while (statement->kind == STATEMENT_BLOCK && statement->body) {
        Statement *first = skip_empty(statement->body);
        if (first && skip_empty(first->next))
            break;
        statement = first ? first : statement->body;
    }
    return statement;
}

Expression *without_conversions(Expression *expression)
{
    while (expression->kind == EXPRESSION_CONVERT)
        expression = expression->operand;
    return expression;
}

static bool are_same_calls(const Expression *a, const Expression *b)
{
    if (a->builtin != b->builtin || a->call.count != b->call.count)
        return false;
    for (uint32_t i = 0; i < a->call.count; i++)
        if (!are_same_expressions(a->call.arguments[i], b->call.arguments[i]))
            return false;
    return a->kind == EXPRESSION_BUILTIN || are_same_expressions(a->call.callee, b->call.callee);
}

bool are_same_expressions(const Expression *a, const Expression *b)
{
    if (a->kind != b->kind || a->operation != b->operation ||
        !types_are_compatible(a->type, b->type))
        return false;
    switch (a->kind) {
    case EXPRESSION_NAME: return a->declaration == b->declaration;
    case EXPRESSION_INTEGER: return a->integer == b->integer;
    case EXPRESSION_REAL: return real_compare(a->real, b->real) == REAL_EQUAL;
    case EXPRESSION_STRING:
        return a->string.size == b->string.size &&
               memcmp(a->string.bytes, b->string.bytes, a->string.size) == 0;
    case EXPRESSION_CALL:
    case EXPRESSION_BUILTIN: return are_same_calls(a, b);
    case EXPRESSION_MEMBER:
        return a->member == b->member && are_same_expressions(a->operand, b->operand);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_UPDATE:
    case EXPRESSION_VA_ARG: return false;
    default: break;
    }
    Expression *of_a[3], *of_b[3];
    unsigned count = fixed_operands(a, of_a);
    fixed_operands(b, of_b);
    for (unsigned i = 0; i < count; i++)
        if (!are_same_expressions(of_a[i], of_b[i]))
            return false;
    return count > 0;
}

typedef struct Search {
    Walker walker;
    const Declaration *variable;
    Expression *found;
} Search;

static bool look_for_mention(Walker *walker, Expression *expression)
{
    Search *search = (Search *)walker;
    if (!search->found && expression->kind == EXPRESSION_NAME &&
        expression->declaration == search->variable)
        search->found = expression;
    return !search->found;
}

Expression *find_mention(Expression *expression, const Declaration *variable)
{
    Search search = {{.visit_expression = look_for_mention}, variable, NULL};
    walk_expression(&search.walker, expression);
    return search.found;
}

typedef struct WriteSearch {
    Walker walker;
    const Expression *designator;
    Expression *found;
} WriteSearch;

static bool look_for_write(Walker *walker, Expression *expression)
{
    WriteSearch *search = (WriteSearch *)walker;
    if (!search->found && is_assignment(expression))
        for (const Expression *part = search->designator; part; part = enclosing_designator(part))
            if (are_same_expressions(expression->left, part))
                search->found = expression;
    return !search->found;
}

Expression *find_write(Statement *statement, const Expression *designator)
{
    WriteSearch search = {{.visit_expression = look_for_write}, designator, NULL};
    walk_statement(&search.walker, statement);
    return search.found;
}

typedef struct FreeSearch {
    Walker walker;
    Arena *arena;
    const Scope *scope;
    const Directive *innermost, *outside; /* the directives between these are within the walk */
    Map is_found;
    ExpressionList names;
} FreeSearch;

static void note_use(FreeSearch *search, Declaration *variable, Location location)
{
    if (is_local_to(variable, search->scope))
        return;
    for (const Directive *inner = search->innermost; inner != search->outside; inner = inner->outer)
        if (privatizes(inner, variable))
            return;
    if (map_place(search->arena, &search->is_found, pointer_key(variable))->number++)
        return;
    Expression *name = arena_new(search->arena, Expression);
    *name = (Expression){.kind = EXPRESSION_NAME, .type = variable->type, .declaration = variable};
    name->location = name->begin = name->end = location;
    vector_push(search->arena, &search->names, name);
}

static bool note_name(Walker *walker, Expression *expression)
{
    if (expression->kind == EXPRESSION_NAME && variable_of(expression))
        note_use((FreeSearch *)walker, expression->declaration, expression->location);
    return true;
}

static bool note_listed_variables(Walker *walker, Statement *statement)
{
    if (statement->kind != STATEMENT_DIRECTIVE)
        return true;
    FreeSearch *search = (FreeSearch *)walker;
    const Directive *directive = statement->directive;
    for_each (clause, &directive->clauses)
        if (clause->variable && clause->kind != CLAUSE_PRIVATE)
            note_use(search, clause->variable, clause->location);
    walk_clauses(walker, directive);

    const Directive *innermost = search->innermost, *outside = search->outside;
    if (innermost == outside)
        search->outside = directive->outer;
    search->innermost = directive;
    walk_statement(walker, statement->body);
    search->innermost = innermost;
    search->outside = outside;
    return false;
}

ExpressionList find_free_variables(Arena *arena, Statement *statement, const Scope *scope)
{
    FreeSearch search = {{note_listed_variables, note_name}, .arena = arena, .scope = scope};
    walk_statement(&search.walker, statement);
    return search.names;
}

typedef struct Replacer {
    Walker walker;
    const Map *replacements;
} Replacer;

static void replace(Walker *walker, Declaration **variable)
{
    Declaration *replacement =
        map_get(((Replacer *)walker)->replacements, pointer_key(*variable)).pointer;
    if (replacement)
        *variable = replacement;
}

static bool replace_in_name(Walker *walker, Expression *expression)
{
    if (expression->kind == EXPRESSION_NAME)
        replace(walker, &expression->declaration);
    return true;
}

static bool replace_in_directive(Walker *walker, Statement *statement)
{
    if (!is_construct(statement))
        return true;
    for_each (clause, &statement->directive->clauses)
        replace(walker, &clause->variable);
    for_each (loop, &statement->directive->loops)
        replace(walker, &loop->variable);
    return true;
}

void replace_variables(Statement *statement, const Map *replacements)
{
    Replacer replacer = {{replace_in_directive, replace_in_name}, replacements};
    if (replacements->count)
        walk_statement(&replacer.walker, statement);
}

void overwrite_expression(Expression *expression, const Expression *replacement)
{
    Expression original = *expression;
    *expression = *replacement;
    expression->location = original.location;
    expression->begin = original.begin;
    expression->end = original.end;
}
