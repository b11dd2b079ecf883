/* Expressions. Each has a type, and its operands are already converted. */
#pragma once

#include "frontend/tree/builtin.h"
#include "frontend/tree/declaration.h"

typedef struct Label Label;
typedef struct Statement Statement;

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

static inline bool is_additive(Operator operation)
{
    return operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT;
}

static inline bool is_sum_or_product(Operator operation)
{
    return is_additive(operation) || operation == OPERATOR_MULTIPLY;
}

static inline bool is_shift(Operator operation)
{
    return operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT;
}

static inline bool is_equality(Operator operation)
{
    return operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL;
}

static inline bool is_comparison_operator(Operator operation)
{
    return operation >= OPERATOR_EQUAL;
}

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

/* Whether `condition` has been folded to a constant that is `truth`. */
static inline bool is_constant_with_truth(const Expression *condition, bool truth)
{
    return condition->kind == EXPRESSION_INTEGER && (condition->integer != 0) == truth;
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

/* The bit-field that `designator` selects, or NULL. */
static inline const Member *selected_bit_field(const Expression *designator)
{
    bool is_bit_field = designator->kind == EXPRESSION_MEMBER && designator->member->is_bit_field;
    return is_bit_field ? designator->member : NULL;
}
