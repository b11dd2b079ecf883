/* The rule generator turns rewrite rules into C functions that switch on an opcode.
 * Algebraic folding and instruction selection share it.
 *
 *     %function static Value fold(Function *fn, Value root)
 *     udiv_pow2: (udiv x #c) if is_power_of_2(c) => (lshr x #floor_log2(c))
 *
 * A rule is `name: pattern [if C expression] => result`. The first that matches wins. An indented
 * line continues the one before, and `//` begins a comment. The C in a rule sees `fn`, `root` and
 * the names that the pattern binds.
 *
 * Patterns
 *     x  _              any Value; a name that repeats must be the same each time
 *     #c  #0  #-1       an integer constant; c is its int64_t, sign-extended
 *     (add a b)         an instruction; `(call f ...)` leaves further operands open
 *     (add|sub a b)     either opcode; the name of a %set stands for its opcodes
 *     (cc=slt|ult a b)  also binds the Opcode as cc
 *     p:(mul a b)       also binds the Value as p; so does `k:#c`
 *     x.i32|i64         qualifiers follow a name or an opcode: scalar types (.f64, .ptr),
 *     (add.nsw.i32 ..)  instruction flags, or the name of a %qualifier
 * Commuted forms are derived, unless the opcode is qualified `.ordered`. A comparison swaps its
 * predicate: (cc=slt #c x) also matches `sgt x, 7`, with cc still OP_SLT.
 *
 * Results, whose nodes are built from left to right
 *     x                   a leaf
 *     #c  #(a + b)  #f(c) a number, computed by C
 *     (add.nsw a b)       an IR node; its opcode may be a bound name, or `{C expression}`
 *     (MADD a b c)        a machine node, known by its capital
 *     (zext.i64 a)        sets $type, as does `.{C expression}`; `.[C expression]` sets $flags
 *     f(a, b)  {C}        C, taken as it is
 *
 * Directives hold from their line on
 *     %function HEAD         begins a function, in which `fn` and `root` must be known...
 *     %prologue C            ...if need be from such lines at its start
 *     %set NAME add|sub      names some opcodes
 *     %qualifier NAME C      names a condition on the Value $1
 *     %constants_right       derives no form that has a constant on the left
 *     %import PATH           reads another file, relative to this one
 * and the others set templates, shown here with their defaults
 *     %look_through true     whether a pattern may see inside $1, an operand of $user
 *     %covered               a statement for each such $1, once the rule has matched
 *     %is_constant is_integer_constant(fn, $1)
 *     %read_constant signed_value(fn, $1)
 *     %temporary Value       the C type of an inner node of a result
 *     %leaf $1
 *     %number $1             also knows $type: in an IR node that of a sibling, else the root's
 *     %ir                    builds a node from $opcode, $count, $operands, $type and $flags;
 *     %machine               $type is the root's unless the node says otherwise
 *     %root_leaf, %root_number, %root_ir, %root_machine
 *                            replace the last four for the outermost node, if set
 *     %accept return $1;     ends a match, given the outermost node
 *     %reject return NO_VALUE;
 * Each template knows the rule's name as $rule. A comma before empty $operands is dropped.
 *
 * In Meson, `generated += rule_generator.process('fold.rules')` makes "fold.rules.inc", which one
 * C file includes after the helpers that the rules call. */
#pragma once

#include "middle/ir/opcode.h"
#include "support/buffer.h"
#include "support/vector.h"

#define TEMPLATES(X)                                             \
    X(LOOK_THROUGH, "look_through", NULL)                        \
    X(COVERED, "covered", NULL)                                  \
    X(IS_CONSTANT, "is_constant", "is_integer_constant(fn, $1)") \
    X(READ_CONSTANT, "read_constant", "signed_value(fn, $1)")    \
    X(TEMPORARY, "temporary", "Value")                           \
    X(ACCEPT, "accept", "return $1;")                            \
    X(REJECT, "reject", "return NO_VALUE;")                      \
    X(LEAF, "leaf", "$1")                                        \
    X(NUMBER, "number", "$1")                                    \
    X(IR, "ir", NULL)                                            \
    X(MACHINE, "machine", NULL)                                  \
    X(ROOT_LEAF, "root_leaf", NULL)                              \
    X(ROOT_NUMBER, "root_number", NULL)                          \
    X(ROOT_IR, "root_ir", NULL)                                  \
    X(ROOT_MACHINE, "root_machine", NULL)

typedef enum Template {
#define X(name, text, initial) TEMPLATE_##name,
    TEMPLATES(X)
#undef X
        TEMPLATE_COUNT
} Template;

/* What the directives have said so far. */
typedef struct Settings {
    const char *templates[TEMPLATE_COUNT];
    bool constants_right;
} Settings;

typedef struct OpcodeSet {
    bool has[OPCODE_COUNT];
} OpcodeSet;

typedef enum PatternKind { PATTERN_ANY, PATTERN_CONSTANT, PATTERN_INSTRUCTION } PatternKind;

typedef struct Pattern Pattern;

struct Pattern {
    PatternKind kind;
    const char *name;                /* of the Value, or null */
    const char *detail;              /* the name of the number or the opcode, a literal, or null */
    Vector(const char *) conditions; /* templates, from the qualifiers */
    OpcodeSet opcodes;
    Vector(Pattern *) operands;
    bool is_open, is_ordered;
};

/* The first four are in the order of their templates. */
typedef enum ResultKind {
    RESULT_LEAF,
    RESULT_NUMBER,
    RESULT_IR,
    RESULT_MACHINE,
    RESULT_CODE
} ResultKind;

typedef struct Result Result;

struct Result {
    ResultKind kind;
    const char *text;         /* C: the leaf, the number, the opcode or the code */
    const char *type, *flags; /* C, or null */
    Vector(Result *) operands;
};

typedef struct Place {
    const char *path;
    int line;
} Place;

typedef struct Rule {
    const char *name;
    Place place;
    Pattern *pattern;
    const char *guard; /* or null */
    Result *result;
    Settings settings;
} Rule;

typedef struct RuleFunction {
    const char *head;
    Place place;
    Vector(const char *) prologue;
    Vector(Rule) rules;
} RuleFunction;

typedef Vector(RuleFunction) RuleFile;

/* Prints a message about a rule file and exits. */
_Noreturn void rule_error(Place place, const char *format, ...) PRINTF_LIKE(2);

/* Appends the files that it reads to `paths`, as prerequisites for make. */
RuleFile read_rules(Arena *arena, const char *path, Buffer *paths);

void emit_rules(Arena *arena, const RuleFile *file, Buffer *output);
