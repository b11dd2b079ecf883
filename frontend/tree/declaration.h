/* What a program declares: variables, functions, typedefs and enumerators, with their attributes
 * and scopes. */
#pragma once

#include "frontend/tree/initializer.h"

typedef struct Scope Scope;

typedef enum AttributeFlag {
    ATTRIBUTE_ALWAYS_INLINE = 1 << 0,
    ATTRIBUTE_COLD = 1 << 1,
    ATTRIBUTE_COMMON = 1 << 2,
    ATTRIBUTE_CONST = 1 << 3,
    ATTRIBUTE_CONSTRUCTOR = 1 << 4,
    ATTRIBUTE_DEPRECATED = 1 << 5,
    ATTRIBUTE_DESTRUCTOR = 1 << 6,
    ATTRIBUTE_GNU_INLINE = 1 << 7,
    ATTRIBUTE_MALLOC = 1 << 8,
    ATTRIBUTE_MAY_ALIAS = 1 << 9,
    ATTRIBUTE_NO_CFI = 1 << 10, /* no_sanitize("cfi-icall") */
    ATTRIBUTE_NO_STACK_PROTECTOR = 1 << 11,
    ATTRIBUTE_NOCOMMON = 1 << 12,
    ATTRIBUTE_NOINLINE = 1 << 13,
    ATTRIBUTE_NOIPA = 1 << 14,
    ATTRIBUTE_NORETURN = 1 << 15,
    ATTRIBUTE_PACKED = 1 << 16,
    ATTRIBUTE_PURE = 1 << 17,
    ATTRIBUTE_RETURNS_TWICE = 1 << 18,
    ATTRIBUTE_TRANSPARENT_UNION = 1 << 19,
    ATTRIBUTE_UNUSED = 1 << 20,
    ATTRIBUTE_USED = 1 << 21,
    ATTRIBUTE_WARN_UNUSED_RESULT = 1 << 22,
    ATTRIBUTE_WEAK = 1 << 23,
    ATTRIBUTE_WEAKREF = 1 << 24, /* a weak reference to the symbol named by `alias` */
    ATTRIBUTE_RETAIN = 1 << 25,

    /* From `optimize`. */
    ATTRIBUTE_NO_STRICT_ALIASING = 1 << 26,
    ATTRIBUTE_WRAPV = 1 << 27,
} AttributeFlag;

typedef enum DeclaredVisibility {
    DECLARED_NO_VISIBILITY, /* the command line decides */
    DECLARED_DEFAULT,
    DECLARED_HIDDEN,
    DECLARED_PROTECTED,
} DeclaredVisibility;

typedef enum FormatStyle { FORMAT_NONE, FORMAT_PRINTF, FORMAT_SCANF } FormatStyle;

/* The attributes that have arguments. Zero means absent. */
typedef struct AttributeArguments {
    const Name *section;
    const Name *alias; /* the assembly name of the target */
    const char *deprecation;
    uint16_t constructor_priority, destructor_priority;
    DeclaredVisibility visibility;
    FormatStyle format_style;
    uint16_t format_position, first_formatted_position; /* of arguments, from 1 */
} AttributeArguments;

typedef enum DeclarationKind {
    DECLARATION_VARIABLE,
    DECLARATION_FUNCTION,
    DECLARATION_TYPEDEF,
    DECLARATION_ENUMERATOR,
} DeclarationKind;

typedef enum Storage {
    STORAGE_NONE, /* typedefs and enumerators */
    STORAGE_AUTOMATIC,
    STORAGE_LOCAL_STATIC, /* no linkage, so its name, if it has one, need not be unique */
    STORAGE_INTERNAL,
    STORAGE_EXTERNAL,
} Storage;

/* One entity, however often it is declared. Later declarations can change one that has linkage,
 * so its type, attributes and flags are final only at the end of the translation unit. */
struct Declaration {
    const Name *name;  /* NULL for compound literals and temporaries */
    const CType *type; /* of a typedef: what it stands for */
    Location location;

    /* Automatic: its place in FunctionDefinition.locals. Other variables and functions: its
     * place in TranslationUnit.globals. */
    uint32_t index;

    /* How it is declared. */
    const Name *assembly_name;           /* from `asm("name")`; if automatic, names a register */
    const AttributeArguments *arguments; /* never NULL */
    uint32_t attributes;                 /* AttributeFlag */
    uint32_t alignment;                  /* ask declaration_alignment */
    DeclarationKind kind : 8;
    Storage storage : 8;
    bool is_defined : 1;  /* tentative definitions count; without `initializer` it is zero */
    bool is_implicit : 1; /* not declared by the program */
    bool is_namesake : 1; /* has the name of a library function, but may be the program's own */

    /* How it is used. */
    bool is_referenced : 1;
    bool is_evaluated : 1; /* referenced, and not just by sizeof */
    bool is_assigned : 1;
    bool is_address_taken : 1;
    uint32_t read_count; /* references, but for statements that only assign to it */

    /* Variables. */
    Initializer *initializer; /* or NULL */
    Scope *scope;             /* NULL at file scope and with linkage */
    Expression *cleanup;      /* the call that the `cleanup` attribute asks for, or NULL */
    uint32_t first_label,
        end_label; /* with a cleanup or variable size: the Label.positions in scope */
    bool is_parameter : 1;
    bool was_array : 1; /* a parameter that is written as an array */
    bool is_register : 1;
    bool is_stack_pointer : 1, is_frame_pointer : 1; /* by its `assembly_name` */
    bool is_thread_local : 1;
    bool is_threadprivate : 1; /* thread-local by a pragma */
    bool is_constexpr : 1;
    bool encloses_alloca : 1; /* a variable-length array in whose scope alloca is called */

    /* Functions. */
    bool is_inline : 1;          /* some declaration says `inline` */
    bool is_inline_only : 1;     /* its body serves for inlining; the symbol is defined elsewhere */
    bool needs_own_symbol : 1;   /* a declaration has asked for an external definition */
    bool is_guessed : 1;         /* only a call has declared it, as `int f()` */
    uint16_t builtin;            /* a Builtin */
    const CType *old_style_type; /* if defined without a prototype: its FunctionDefinition.type */

    /* Enumerators and typedefs. */
    Expression *value;       /* an EXPRESSION_INTEGER */
    const CType *named_type; /* once used: `type` with this as its `typedef_name` */
};

static inline bool has_linkage(const Declaration *declaration)
{
    return declaration->storage == STORAGE_INTERNAL || declaration->storage == STORAGE_EXTERNAL;
}

/* An attribute can only raise the alignment that the type has. */
static inline uint32_t declaration_alignment(const Declaration *declaration)
{
    return MAX(declaration->alignment, ctype_alignment(declaration->type));
}

/* A block, or a statement that can declare variables. */
struct Scope {
    Scope *parent; /* NULL for the outermost of a function, which holds its parameters */
    Location begin, end;

    /* Its variables, automatic and static, with the unnamed ones: compound literals and
     * temporaries, which no STATEMENT_DECLARATION mentions. */
    Vector(Declaration *) variables;
};
