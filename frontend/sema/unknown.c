/* Names that have no declaration: builtins, C89's implicit functions, and mistakes. */
#include "frontend/sema/unknown.h"

#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/declaration/declaration.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"
#include "support/spelling.h"
#include "support/text.h"

#include <strings.h>

/* Each search looks at every visible name, and a program may have any number of such warnings. */
enum { MAX_SPELLING_SEARCHES = 50 };

void doubt_name(Sema *sema, const Name *name)
{
    if (name)
        meanings_of(sema, name)->is_doubtful = true;
}

const char *did_you_mean(Sema *sema, const char *suggestion)
{
    if (!suggestion)
        return "";
    suggest(sema->context, suggestion);
    return arena_format(&sema->temporary, "; did you mean '%s'?", suggestion);
}

typedef enum Role { ROLE_VALUE, ROLE_FUNCTION, ROLE_TYPE } Role;

static bool can_play(const Declaration *declaration, Role role)
{
    const CType *type = declaration->type;
    if (type->kind == CTYPE_ERROR || declaration->is_guessed ||
        (declaration->kind == DECLARATION_TYPEDEF) != (role == ROLE_TYPE))
        return false;
    bool is_callable = (type->kind == CTYPE_POINTER ? type->base : type)->kind == CTYPE_FUNCTION;
    return role == ROLE_TYPE || is_callable == (role == ROLE_FUNCTION);
}

static const char *similar_name(Sema *sema, const Name *name, Role role)
{
    static const char *const keywords[][16] = {
        [ROLE_VALUE] = {"break", "continue", "return", "else", "NULL"},
        [ROLE_FUNCTION] = {"while", "switch", "sizeof", "return", "for", "if"},
        [ROLE_TYPE] = {"int", "char", "double", "float", "long", "short", "unsigned", "void",
                       "const", "static", "struct", "typedef", "return", "case", "else"},
    };
    if (sema->spelling_searches++ >= MAX_SPELLING_SEARCHES)
        return NULL;
    SpellingSearch search = {.typed = name->text};
    for (const Binding *binding = sema->bindings; binding; binding = binding->previous) {
        if (binding->space != SPACE_ORDINARY || !can_play(binding->declaration, role))
            continue;
        if (strcasecmp(binding->name->text, name->text) == 0)
            return binding->name->text;
        consider_spelling(&search, binding->name->text);
    }
    for (const char *const *keyword = keywords[role]; *keyword; keyword++) {
        if (strcasecmp(*keyword, name->text) == 0)
            return *keyword;
        consider_spelling(&search, *keyword);
    }
    return search.best;
}

/* The end of the message about `name`. */
static const char *advice(Sema *sema, const Name *name, Role role)
{
    const char *header =
        role == ROLE_TYPE ? header_of_type(name->text) : header_of_value(name->text);
    const Binding *tag = meanings_of(sema, name)->tag;
    if (role == ROLE_TYPE && tag)
        return did_you_mean(sema, ctype_spelling(&sema->temporary, tag->tag->type));
    if (header)
        return arena_format(&sema->temporary, "; add '#include <%s>'", header);
    if (role == ROLE_TYPE && strcasecmp(name->text, "string") == 0)
        return "; a string in C is an array of 'char', or a 'char *'";
    if (starts_with(name->text, "_Float") || starts_with(name->text, "__float"))
        return "; this floating type is not supported";
    if (strcmp(name->text, "elif") == 0 || strcmp(name->text, "elseif") == 0)
        return "; write 'else if'";
    if (strcmp(name->text, "parallel") == 0)
        return "; 'parallel for' needs Mini-C: name the file '.mc', or pass '-x mc'";
    return did_you_mean(sema, similar_name(sema, name, role));
}

static Declaration *declare_stand_in(Sema *sema, DeclarationKind kind, const Name *name,
                                     Location location)
{
    Declaration *stand_in =
        new_declaration(sema, kind, STORAGE_NONE, name, basic_type(sema, CTYPE_ERROR), location);
    doubt_name(sema, name);
    bind_declaration(sema, stand_in);
    return stand_in;
}

Declaration *declare_unknown_type(Sema *sema, const Name *name, Location location)
{
    if (!meanings_of(sema, name)->is_doubtful || !has_errors(sema->context))
        error_at(sema->context, location, "unknown type name '%s'%s", name->text,
                 advice(sema, name, ROLE_TYPE));
    return declare_stand_in(sema, DECLARATION_TYPEDEF, name, location);
}

static const struct PredefinedConstant {
    const char *name;
    CTypeKind kind;
    int value;
} predefined_constants[] = {
    {"false", CTYPE_BOOL, 0},
    {"true", CTYPE_BOOL, 1},
    {"nullptr", CTYPE_NULLPTR, 0},
};

static const struct PredefinedConstant *find_predefined_constant(const Name *name)
{
    for (size_t i = 0; i < COUNT_OF(predefined_constants); i++) {
        if (strcmp(name->text, predefined_constants[i].name) == 0)
            return &predefined_constants[i];
    }
    return NULL;
}

bool is_predefined_constant(const Name *name)
{
    return find_predefined_constant(name) != NULL;
}

/* Older GNU dialects have C23's constants too, unless the program takes the names. */
static Declaration *declare_predefined_constant(Sema *sema, const Name *name, Location location)
{
    const struct PredefinedConstant *constant = find_predefined_constant(name);
    if (!constant || (sema->options->is_strict && sema->options->standard < STANDARD_C23))
        return NULL;
    return declare_constant(sema, name, basic_type(sema, constant->kind), constant->value,
                            location);
}

static Declaration *guess_function(Sema *sema, const Name *name, Location location)
{
    const CType *type = unprototyped_function_type(sema, basic_type(sema, CTYPE_INT));
    Declaration *function =
        new_declaration(sema, DECLARATION_FUNCTION, STORAGE_EXTERNAL, name, type, location);
    function->is_guessed = true;
    register_declaration(sema, function);
    return function;
}

/* C89 6.3.2.2. A function of the library gets its true type. */
static Declaration *declare_called_function(Sema *sema, const Name *name, Location location)
{
    Declaration *function = meanings_of(sema, name)->linked;
    bool is_known = function && function->kind == DECLARATION_FUNCTION && function->is_referenced;
    if (!is_known && sema->options->standard != STANDARD_C89)
        warning_at(sema->context, WARNING_IMPLICIT_FUNCTION_DECLARATION, location,
                   "implicit declaration of function '%s'%s", name->text,
                   advice(sema, name, ROLE_FUNCTION));
    if (!function)
        function = declare_builtin(sema, name, location) ?: guess_function(sema, name, location);
    meanings_of(sema, name)->linked = function;
    bind_declaration(sema, function);
    return function;
}

static void report_undeclared(Sema *sema, const Name *name, Location location, bool is_called)
{
    for_each_reversed (local, &sema->function.definition.locals) {
        if ((*local)->name == name) {
            error_at(sema->context, location, "'%s' is undeclared here", name->text);
            note_at(sema->context, (*local)->location,
                    "this '%s' exists only in its own block or loop", name->text);
            return;
        }
    }
    error_at(sema->context, location, "%s'%s' is undeclared%s", is_called ? "function " : "",
             name->text, advice(sema, name, is_called ? ROLE_FUNCTION : ROLE_VALUE));
}

static bool is_builtin_name(const Name *name)
{
    return starts_with(name->text, "__builtin_") || starts_with(name->text, "__atomic_") ||
           starts_with(name->text, "__sync_");
}

Declaration *declare_unknown_name(Sema *sema, const Name *name, Location location, bool is_called)
{
    Declaration *known = declare_predefined_constant(sema, name, location);
    if (!known && is_builtin_name(name)) {
        known = meanings_of(sema, name)->linked ?: declare_builtin(sema, name, location);
        meanings_of(sema, name)->linked = known;
    }
    if (known)
        return known;
    if (meanings_of(sema, name)->is_doubtful && has_errors(sema->context))
        return declare_stand_in(sema, DECLARATION_VARIABLE, name, location);
    bool allows_guess = !sema->options->is_mini_c && sema->options->standard < STANDARD_C23;
    if (is_builtin_name(name))
        error_at(sema->context, location, "builtin '%s' is not supported", name->text);
    else if (is_called && allows_guess)
        return declare_called_function(sema, name, location);
    else
        report_undeclared(sema, name, location, is_called);
    return declare_stand_in(sema, DECLARATION_VARIABLE, name, location);
}
