/* Semantic analysis: the state that the parser's actions share while they check a translation
 * unit and build its typed tree.
 *
 * The grammar calls into one folder for each kind of construct:
 *
 *     type/          specifiers, declarators, structs and enums become a CType
 *     declaration/   names get their meaning: linkage, attributes, function definitions
 *     initializer/   lists in braces become stores
 *     expression/    operators get their types and conversions; start at node.h
 *     statement/     blocks, loops, jumps and asm
 *     builtin/       the functions that the compiler knows
 *     warning/       valid code that is probably wrong
 *
 * Whatever is wrong is reported once, and then has the type CTYPE_ERROR, about which no further
 * message is given. */
#pragma once

#include "frontend/options.h"
#include "frontend/tree/tree.h"
#include "support/context.h"
#include "support/map.h"

typedef struct Target Target;
typedef struct Binding Binding;
typedef struct Barrier Barrier;

/* What one identifier means at the current place. */
typedef struct Meanings {
    Binding *ordinary, *tag, *label;
    Declaration *linked;       /* the entity with linkage of this name, visible or not */
    const Name *assembly_name; /* by a pragma, or NULL */
    uint8_t keyword;           /* the parser's number for it, or zero */
    bool is_weak;              /* by a pragma */
    bool is_doubtful;          /* seen in text that was skipped, which may have declared it */
} Meanings;

/* A block, `if`, loop, switch or directive that is being parsed. */
typedef struct Enclosing {
    Statement *statement;
    struct Enclosing *outer;
    Barrier *barrier; /* as the statement starts */
    Statement *break_target, *continue_target;
    const struct Enclosing *innermost_switch;
    bool gives_value; /* the block of a statement expression */
} Enclosing;

/* Where a `goto` or a label is, for checking jumps once all labels are known. */
typedef struct JumpSite {
    Label *label;
    Location location;
    const Barrier *barrier;
} JumpSite;

/* What is forgotten after each declaration or definition at file scope. */
typedef struct FunctionState {
    FunctionDefinition definition; /* without a declaration outside functions */
    struct ParameterList *parameters;
    Scope outermost;
    Scope *scope;
    Enclosing *enclosing;
    Barrier *barrier;                                          /* the innermost, or NULL */
    uint32_t barrier_count, alloca_count, defined_label_count; /* so far */
    Vector(JumpSite) jumps;
    Map label_barriers; /* by Label.index */
    Map labels;         /* by name */

    Label *latest_label;
    uint32_t earlier_errors; /* how many there were as it began */
    bool uses_stand_in;      /* a name whose declaration was wrong */
    bool awaits_body;        /* the declarations of old-style parameters are being parsed */
    bool has_syntax_error;   /* part of it was skipped, so some warnings would be guesses */
} FunctionState;

/* The types that have a name in the language or its headers. */
typedef struct StandardTypes {
    const CType *basic[CTYPE_NULLPTR + 1]; /* by kind, for kinds that are one type */
    const CType *size, *ptrdiff, *wide_character;
    const CType *void_pointer;
    const CType *va_list;
} StandardTypes;

typedef struct PushedPack {
    uint32_t pack;
    const Name *label; /* or NULL */
} PushedPack;

/* `#pragma weak name = target` */
typedef struct WeakAlias {
    const Name *name, *target;
    Location location;
} WeakAlias;

/* Takes each function whose definition has been checked, unless there have been errors. */
typedef void FunctionConsumer(void *consumer, const FunctionDefinition *definition);

typedef struct Sema {
    Context *context;
    const LanguageOptions *options;
    const Target *target;
    FunctionConsumer *consume;
    void *consumer;

    Arena permanent; /* as long as the translation unit */
    Arena temporary; /* until the end of the current declaration or function at file scope */
    Arena *tree;     /* for expressions: temporary, but for initializers at file scope */

    TranslationUnit unit;
    StandardTypes types;
    Map qualified_types;  /* by type and qualifiers */
    Map member_positions; /* from 1, by tag and name */
    uint32_t tag_count;
    Buffer string_units; /* for decoding one literal at a time */

    Vector(Meanings *) meanings; /* by Name.index */
    Binding *bindings;           /* newest first */
    Binding *spare_bindings;
    uint32_t depth; /* of name scopes: zero at file scope */

    FunctionState function;
    uint32_t unevaluated; /* how many operands of sizeof and its kin enclose this place */
    bool is_in_prelude;
    uint32_t spelling_searches;

    /* The effects of pragmas. */
    uint32_t pack; /* the greatest alignment of a member, or zero */
    Vector(PushedPack) pushed_packs;
    Vector(DeclaredVisibility) visibilities;
    Vector(WeakAlias) weak_aliases;

    struct ParallelState *parallel; /* for frontend/parallel/ */
} Sema;

/* Fills in the rest of a `sema` whose first five fields are set. */
void sema_begin(Sema *sema);

/* Ends one declaration or definition at file scope, and frees its tree. */
void sema_end_external_declaration(Sema *sema);

/* Completes tentative definitions, and reports what only the end of the file shows. */
void sema_finish(Sema *sema);
void sema_free(Sema *sema);

static inline const CType *basic_type(const Sema *sema, CTypeKind kind)
{
    return sema->types.basic[kind];
}

static inline bool is_inside_function(const Sema *sema)
{
    return sema->function.definition.declaration != NULL;
}

/* For a message: `'size_t' (aka 'unsigned long')`, with the quotes. */
const char *quoted_type(Sema *sema, const CType *type);

/* Adds "'name' is declared here" to the latest message. `declaration` may be NULL. */
void note_declaration(Sema *sema, const Declaration *declaration);
