/* The typed tree: what semantic analysis makes of a program, and lowering reads.
 *
 * Everything implicit in the source is explicit here: loads, conversions, decay, the sizes of
 * variable-length arrays, and where each initializer and each jump goes. A function's tree is
 * freed once it has been handed on. Types, and declarations that have static storage, last as
 * long as the translation unit. */
#pragma once

#include "frontend/sema/type.h"

typedef struct Expression Expression;
typedef struct Statement Statement;
typedef struct Scope Scope;
typedef struct Label Label;

/* What frontend/parallel/ knows about a `parallel for` or an OpenMP directive. */
typedef struct Directive Directive;
typedef struct Primitive Primitive;

/* ---- Declarations ---- */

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

    /* From `optimize`. */
    ATTRIBUTE_NO_STRICT_ALIASING = 1 << 25,
    ATTRIBUTE_WRAPV = 1 << 26,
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

typedef struct InitializerItem {
    uint64_t offset;         /* in bytes from the start of the object */
    const Member *bit_field; /* or NULL; `offset` already includes the member's */
    Expression *value;       /* converted to the type of what it initializes */
} InitializerItem;

/* Stores to be made in order into an object that is otherwise zero; a later one may overwrite
 * part of an earlier one. A value of array type is an EXPRESSION_STRING that fits its type and is
 * padded with zeros, so one of size zero only clears. With static storage, every other value is a
 * scalar that evaluate_constant accepts, never a complex number, vector or record. */
typedef struct Initializer {
    Vector(InitializerItem) items;
    uint64_t size;    /* of the object: more than that of its type if it fills a flexible array */
    bool is_in_order; /* neither the offsets nor the ends of its items ever decrease */
} Initializer;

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
    DeclarationKind kind : 8;
    Storage storage : 8;
    bool is_parameter : 1;
    bool was_array : 1; /* a parameter that is written as an array */
    bool is_register : 1;
    bool is_stack_pointer : 1, is_frame_pointer : 1; /* by its `assembly_name` */
    bool is_thread_local : 1;
    bool is_threadprivate : 1; /* thread-local by a pragma */
    bool is_constexpr : 1;
    bool is_defined : 1;       /* tentative definitions count; without `initializer` it is zero */
    bool is_inline : 1;        /* some declaration says `inline` */
    bool is_inline_only : 1;   /* its body serves for inlining; the symbol is defined elsewhere */
    bool needs_own_symbol : 1; /* a declaration has asked for an external definition */
    bool is_implicit : 1;      /* not declared by the program */
    bool is_guessed : 1;       /* a function that only a call has declared, as `int f()` */
    bool is_referenced : 1;
    bool is_evaluated : 1; /* referenced, and not just by sizeof */
    bool is_assigned : 1;
    bool is_address_taken : 1;
    bool encloses_alloca : 1; /* a variable-length array in whose scope alloca is called */
    uint16_t builtin;         /* which built-in function it is, or zero */

    /* Automatic: its place in FunctionDefinition.locals. Other variables and functions: its
     * place in TranslationUnit.globals. */
    uint32_t index;
    Location location;
    uint32_t read_count;                 /* references, but for statements that only assign to it */
    uint32_t alignment;                  /* ask declaration_alignment */
    uint32_t attributes;                 /* AttributeFlag */
    const Name *name;                    /* NULL for compound literals and temporaries */
    const CType *type;                   /* of a typedef: what it stands for */
    const Name *assembly_name;           /* from `asm("name")`; if automatic, names a register */
    const AttributeArguments *arguments; /* never NULL */
    Initializer *initializer;            /* or NULL */
    Expression *value;                   /* of an enumerator: an EXPRESSION_INTEGER */
    const CType *named_type; /* of a typedef, once used: `type` with this as its `typedef_name` */

    /* Of a function defined without a prototype: the `type` of its FunctionDefinition. */
    const CType *old_style_type;

    Scope *scope;        /* NULL at file scope and with linkage */
    Expression *cleanup; /* the call that the `cleanup` attribute asks for, or NULL */
};

static inline uint32_t declaration_alignment(const Declaration *declaration)
{
    return MAX(declaration->alignment, ctype_alignment(declaration->type));
}

struct Scope {
    Scope *parent; /* NULL for the outermost of a function, which holds its parameters */
    Location begin, end;

    /* Its variables, automatic and static, with the unnamed ones: compound literals and
     * temporaries, which no STATEMENT_DECLARATION mentions. */
    Vector(Declaration *) variables;
};

/* ---- Expressions ---- */

typedef enum Operator {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
} Operator;

/* A "condition" has any scalar type and is true unless it equals zero. */
typedef enum ExpressionKind {
    /* Designators stand for an object or function. They appear only where a field below says
     * "designator", and as the `operand` of the designators that select a part. A part may also
     * be selected from a value, as in `f().x`, which then needs a temporary. */
    EXPRESSION_NAME,             /* declaration: a variable or function */
    EXPRESSION_STRING,           /* string */
    EXPRESSION_COMPOUND_LITERAL, /* declaration: if automatic, initialized at each evaluation */
    EXPRESSION_DEREFERENCE,      /* operand: a pointer; also stands for `p[i]` and `p->` */
    EXPRESSION_MEMBER,           /* operand, member: a direct member of the operand's record */
    EXPRESSION_ELEMENT,          /* operand, index: of a vector; of a complex number, 0 or 1 */

    /* The rest are values. */
    EXPRESSION_INTEGER,       /* integer: of an integer type, or a null or absolute pointer */
    EXPRESSION_REAL,          /* real */
    EXPRESSION_LOAD,          /* operand: a designator of any complete type but an array */
    EXPRESSION_ADDRESS,       /* operand: a designator; also the decay of arrays and functions */
    EXPRESSION_LABEL_ADDRESS, /* label */

    /* operand, converted to `type`: between any scalars (complex ones too), or to void. Between
     * a vector and a vector or integer of the same size, the bits are kept. */
    EXPRESSION_CONVERT,
    EXPRESSION_SPLAT,      /* operand: of the element type, copied to every lane of a vector */
    EXPRESSION_COMPLEX,    /* left, right: the real and imaginary parts */
    EXPRESSION_NEGATE,     /* operand: of `type` */
    EXPRESSION_COMPLEMENT, /* operand: of `type`; of a complex number, the conjugate */
    EXPRESSION_NOT,        /* operand: a condition */

    /* left operation right, both of `type`: integer, floating, complex or vector. Shift counts are
     * converted to `type` too. With a complex `type`, one operand may have its real type. */
    EXPRESSION_ARITHMETIC,

    /* left operation right, of one type. Gives 0 or 1; for vectors, 0 or -1 in each lane. */
    EXPRESSION_COMPARE,

    /* left: a pointer; operation: add or subtract; right: a long, counting elements. */
    EXPRESSION_POINTER_OFFSET,
    EXPRESSION_POINTER_DIFFERENCE, /* left - right, in elements */
    EXPRESSION_LOGICAL_AND,        /* left, right: conditions */
    EXPRESSION_LOGICAL_OR,
    EXPRESSION_CONDITIONAL, /* condition ? left : right, both of `type` */
    EXPRESSION_COMMA,       /* left, right: values */
    EXPRESSION_ASSIGN,      /* left: a designator; right: of `type` */

    /* Compound assignment, `++` and `--`. The designator `left` is read, converted to
     * `computation_type`, combined by `operation` with `right` as in EXPRESSION_ARITHMETIC (for a
     * pointer, EXPRESSION_POINTER_OFFSET), converted back and stored; atomically if it is
     * _Atomic. Gives the old value if `is_postfix`. */
    EXPRESSION_UPDATE,
    EXPRESSION_CALL,      /* call: the callee is a pointer to a function */
    EXPRESSION_BUILTIN,   /* call: no callee, and `builtin` says which */
    EXPRESSION_VA_ARG,    /* operand: the address of a va_list */
    EXPRESSION_STATEMENT, /* block, result */
    EXPRESSION_ERROR,     /* already diagnosed; never reaches lowering */
} ExpressionKind;

struct Expression {
    ExpressionKind kind : 8;
    Operator operation : 8;
    bool is_postfix : 1;
    bool is_implicit : 1; /* a conversion or decay that the source does not spell */
    bool is_parenthesized : 1;
    bool is_lvalue : 1;
    bool is_folded_comparison : 1; /* an EXPRESSION_INTEGER that was written with `operation` */
    bool is_reduction_step : 1;    /* it wraps, or may be regrouped if it rounds */
    bool has_side_effects : 1;     /* anywhere within: a store, a call or a volatile access */
    uint16_t builtin;
    uint16_t depth;      /* of the tree below, which is limited */
    Location location;   /* of the operator */
    Location begin, end; /* of the first and the last token */
    const CType *type;   /* only designators have qualifiers */
    union {
        Uint128 integer; /* extended to 128 bits as the type's signedness says */
        Real real;
        Declaration *declaration;
        Label *label;
        struct {
            const char *bytes; /* as in the target's memory, with any terminating zero */
            uint64_t size;
        } string;
        struct {
            Expression *operand;
            union {
                const Member *member;
                Expression *index; /* a long */
            };
        };
        struct {
            Expression *left, *right;
            union {
                Expression *condition;
                const CType *computation_type;
            };
        };
        struct {
            Expression *callee;
            Expression **arguments; /* converted or promoted */
            uint32_t count;
        } call;
        struct {
            /* `result` is evaluated after the block's statements, still in its scope. */
            Statement *block;
            Expression *result; /* NULL if `type` is void */
        };
    };
};

static inline bool is_designator(const Expression *expression)
{
    return expression->kind <= EXPRESSION_ELEMENT;
}

/* The function that `callee` names, or NULL. */
static inline const Declaration *called_function(const Expression *callee)
{
    if (callee->kind == EXPRESSION_ADDRESS)
        callee = callee->operand;
    bool is_named =
        callee->kind == EXPRESSION_NAME && callee->declaration->kind == DECLARATION_FUNCTION;
    return is_named ? callee->declaration : NULL;
}

static inline bool is_stack_pointer(const Expression *designator)
{
    return designator->kind == EXPRESSION_NAME && designator->declaration->is_stack_pointer;
}

/* The offset just after the last byte that `item` touches. */
static inline uint64_t item_end(const InitializerItem *item)
{
    const Member *field = item->bit_field;
    return item->offset + (field ? (field->bit_offset + field->bit_width + 7) / 8u
                                 : ctype_size(item->value->type));
}

/* ---- Statements ---- */

struct Label {
    const Name *name;
    Location location;
    uint32_t index;       /* its place in FunctionDefinition.labels */
    Statement *statement; /* the STATEMENT_LABEL */

    /* Of the variable-length arrays and the variables with a cleanup that are in scope at a jump
     * to this label, those with a lower Declaration.index stay in scope. */
    uint32_t first_local_left;
    bool is_referenced;
    bool is_address_taken;
    bool may_be_unused;
};

typedef struct AsmOperand {
    const Name *name; /* [name], or NULL */
    const char *constraint;
    Expression *expression; /* a designator for outputs and where `is_memory` */
    bool is_memory;         /* the constraint allows nothing else */
} AsmOperand;

typedef struct AsmStatement {
    const char *text;
    bool is_basic; /* without colons: `%` means nothing in its text */
    bool is_volatile;
    Vector(AsmOperand) outputs, inputs;
    Vector(const char *) clobbers;
    Vector(Label *) labels;
} AsmStatement;

typedef enum StatementKind {
    STATEMENT_EMPTY,
    STATEMENT_EXPRESSION,  /* expression: a value, to be discarded */
    STATEMENT_DECLARATION, /* declaration: an automatic variable, allocated and initialized here */
    STATEMENT_BLOCK,       /* scope; body: the first statement or NULL, the others by `next` */
    STATEMENT_IF,          /* expression: a condition; body; otherwise, or NULL */
    STATEMENT_WHILE,       /* expression, body */
    STATEMENT_DO,          /* body, expression */

    /* scope; initial: a list of statements; expression; step; body. All but the scope and the
     * body may be NULL. */
    STATEMENT_FOR,
    STATEMENT_SWITCH, /* expression: a promoted integer; body; cases; default_case or NULL */

    /* Labels are statements of their own: what they label comes next in the same block. */
    STATEMENT_CASE,    /* low, high: EXPRESSION_INTEGERs of the switch's type; index; target */
    STATEMENT_DEFAULT, /* target: the switch */
    STATEMENT_LABEL,   /* label */

    STATEMENT_GOTO,          /* label */
    STATEMENT_COMPUTED_GOTO, /* expression: a pointer */
    STATEMENT_BREAK,         /* target: the loop or switch */
    STATEMENT_CONTINUE,      /* target */
    STATEMENT_RETURN,        /* expression: of the return type (void too), or NULL */
    STATEMENT_ASM,           /* assembly */
    STATEMENT_PARALLEL_FOR,  /* directive; scope; body: the STATEMENT_FOR */
    STATEMENT_DIRECTIVE,     /* directive; scope; body, or NULL if the directive stands alone */
    STATEMENT_PRIMITIVE,     /* primitive; scope; body: see frontend/parallel/primitive.h */
} StatementKind;

struct Statement {
    StatementKind kind;
    Location location;
    Location end;   /* of its last token */
    uint32_t index; /* of a case: its place in the switch's `cases` */
    Statement *next;
    Scope *scope;
    Expression *expression;
    Statement *body;
    union {
        Declaration *declaration;
        Statement *otherwise;
        Label *label;
        AsmStatement *assembly;
        Directive *directive;
        Primitive *primitive;
        struct {
            Statement *initial;
            Expression *step;
        };
        struct {
            Vector(Statement *) cases; /* in order of value */
            Statement *default_case;
        };
        struct {
            Statement *target;
            Expression *low, *high; /* the same unless it is a range */
        };
    };
};

/* ---- Whole functions and files ---- */

typedef struct FunctionDefinition {
    Declaration *declaration;

    /* Its type says how the arguments arrive: `length` and `parameters` are always filled in. In
     * an old-style definition they are promoted, and need converting to the parameters' types. */
    const CType *type;
    Vector(Declaration *) parameters;
    Vector(Declaration *) locals;  /* every automatic variable, parameters included */
    Vector(Declaration *) statics; /* STORAGE_LOCAL_STATIC; their initializers go with the tree */
    Vector(Label *) labels;
    Statement *body; /* a block, whose scope also holds the parameters */
} FunctionDefinition;

typedef struct TranslationUnit {
    /* Functions and variables with static storage, in order of first declaration. Those in some
     * function's `statics` have lost their initializer. */
    Vector(Declaration *) globals;
    Vector(const char *) assembly; /* `asm` at file scope */
} TranslationUnit;
