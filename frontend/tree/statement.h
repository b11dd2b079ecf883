/* Statements. Each jump knows where it goes. */
#pragma once

#include "frontend/tree/expression.h"

/* What frontend/parallel/ knows about a `parallel for` or an OpenMP directive. */
typedef struct Directive Directive;
typedef struct Primitive Primitive;

struct Label {
    const Name *name;
    Location location;
    uint32_t index;       /* its place in FunctionDefinition.labels */
    Statement *statement; /* the STATEMENT_LABEL */

    uint32_t position; /* how many labels are defined before it */
    bool is_referenced;
    bool is_address_taken;
    bool may_be_unused;
};

typedef struct AsmOperand {
    const Name *name; /* [name], or NULL */
    const char *constraint;
    Expression *expression; /* a designator for outputs and where `is_memory` */
    const char *condition;  /* of an output from the flags: what follows "=@cc"; or NULL */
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
