/* The pieces of syntax that the parser collects before they can be given a meaning: specifiers,
 * declarators, attributes and initializers. They live in the temporary arena. */
#pragma once

#include "frontend/lex/token.h"
#include "frontend/sema/sema.h"

typedef Vector(Token) TokenList;
typedef Vector(Expression *) ExpressionList;

typedef struct StatementList {
    Statement *first, *last;
} StatementList;

static inline void append_statements(StatementList *list, StatementList more)
{
    if (!more.first)
        return;
    *(list->first ? &list->last->next : &list->first) = more.first;
    list->last = more.last;
}

static inline StatementList single_statement(Statement *statement)
{
    return (StatementList){statement, statement};
}

typedef struct TypeName {
    const CType *type;
    Expression *sizes; /* computes the sizes of its variable-length arrays, or NULL */
} TypeName;

/* One attribute as written. A list of them is linked newest first. */
typedef struct Attribute {
    const Name *name;
    Location location;
    const Name *word; /* a first argument that is a bare identifier, or NULL */
    ExpressionList arguments;
    struct Attribute *previous;
} Attribute;

typedef enum StorageClass {
    CLASS_NONE,
    CLASS_TYPEDEF,
    CLASS_EXTERN,
    CLASS_STATIC,
    CLASS_AUTO,
    CLASS_REGISTER,
} StorageClass;

/* The specifiers that combine with any storage class and type. */
typedef enum Modifier {
    MODIFIER_THREAD_LOCAL = 1 << 0,
    MODIFIER_CONSTEXPR = 1 << 1,
    MODIFIER_INLINE = 1 << 2,
    MODIFIER_NORETURN = 1 << 3,
} Modifier;

/* The keywords that make up basic types. */
typedef enum TypeWord {
    WORD_VOID,
    WORD_BOOL,
    WORD_CHAR,
    WORD_SHORT,
    WORD_INT,
    WORD_LONG,
    WORD_LONG_LONG, /* the second `long` */
    WORD_INT128,
    WORD_FLOAT,
    WORD_DOUBLE,
    WORD_SIGNED,
    WORD_UNSIGNED,
    WORD_COMPLEX,
    WORD_AUTO_TYPE,
} TypeWord;

typedef struct Specifiers {
    Location location;
    StorageClass storage_class;
    unsigned modifiers, qualifiers;
    unsigned words;     /* a bit for each TypeWord */
    uint32_t alignment; /* from _Alignas */
    Attribute *attributes;
    const CType *named;        /* by a tag, a typedef name or typeof */
    Expression *sizes;         /* as in TypeName */
    const Name *mentioned_tag; /* `struct S` without a body */
    Location closing_brace;    /* of a struct, union or enum that the list defines */

    const CType *type; /* all of it together, once the list is complete */
    bool is_implicit_int;

    struct TagHead *record;        /* whose members are being declared, or NULL */
    struct Declarator *declarator; /* the latest */
    Declaration *declaration;      /* what it declares; NULL while the type awaits an initializer */
    StatementList statements;      /* what the declarators so far do at run time */
} Specifiers;

/* `__auto_type`, or C23's `auto` beside a storage class. */
static inline bool says_auto_type(const Specifiers *specifiers)
{
    return specifiers->words & 1 << WORD_AUTO_TYPE;
}

typedef struct ParameterList {
    Vector(Declaration *) parameters; /* of an identifier list: without types */
    Binding *others;                  /* the tags and enumerators that the list declares */
    Expression *sizes;                /* as in TypeName */
    bool has_prototype, is_variadic;
    Location star; /* of a `[*]`, which a definition cannot have */
} ParameterList;

typedef enum DeclaratorKind {
    DECLARATOR_NAME,
    DECLARATOR_POINTER,
    DECLARATOR_ARRAY,
    DECLARATOR_FUNCTION,
} DeclaratorKind;

/* A chain from the outside in, the order in which the type is derived: `*a[3]` is a pointer, then
 * an array, then the name. Every link knows the name. */
typedef struct Declarator {
    DeclaratorKind kind;
    Location location;
    struct Declarator *inner;
    const Name *name; /* NULL if abstract */
    Location name_location;
    Attribute *attributes; /* on the outermost link: all that were written within or after it */
    const Name *assembly_name;
    Expression *width; /* of a bit-field */

    unsigned qualifiers;  /* of a pointer, or in an array's brackets */
    Attribute *alignment; /* of a pointer: the `aligned` attributes after its star */
    bool is_static, is_star;
    Expression *length;
    ParameterList *parameters;
} Declarator;

/* `.name`, `[first]` or `[first ... last]`. */
typedef struct Designator {
    Location location;
    const Name *name;
    Expression *first, *last;
    struct Designator *next;
} Designator;

/* An initializer as written: an expression, or a list in braces. */
typedef struct InitializerSyntax {
    Location location;
    Designator *designators;
    Expression *expression;          /* NULL for a list */
    struct InitializerSyntax *first; /* of a list */
    struct InitializerSyntax *next;
} InitializerSyntax;

/* Lists that grow at the end. */
typedef struct DesignatorList {
    Designator *first, *last;
} DesignatorList;

typedef struct InitializerList {
    InitializerSyntax *first, *last;
} InitializerList;

/* One choice of a _Generic. */
typedef struct Association {
    const CType *type; /* NULL for `default` */
    Expression *expression;
} Association;

typedef Vector(Association) AssociationList;
