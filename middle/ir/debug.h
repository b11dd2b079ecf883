/* What a debugger needs to know of the source: types, scopes and variables. The front end builds
 * this under -g, in the module's arena. Nothing in it is an instruction or a use, so it cannot
 * change the code. debug_values.h ties the variables to the IR. */
#pragma once

#include "middle/ir/module.h"

typedef struct DebugType DebugType;
typedef struct DebugFunction DebugFunction;

/* Void is a null type. */
typedef enum DebugTypeKind {
    DEBUG_BOOLEAN,
    DEBUG_SIGNED,
    DEBUG_UNSIGNED,
    DEBUG_SIGNED_CHARACTER,
    DEBUG_UNSIGNED_CHARACTER,
    DEBUG_FLOAT,
    DEBUG_COMPLEX_FLOAT,
    DEBUG_COMPLEX_INTEGER,
    DEBUG_POINTER,
    DEBUG_CONST, /* these four are in the order of the front end's qualifiers */
    DEBUG_VOLATILE,
    DEBUG_RESTRICT,
    DEBUG_ATOMIC,
    DEBUG_TYPEDEF,
    DEBUG_ARRAY,
    DEBUG_VECTOR,
    DEBUG_STRUCT,
    DEBUG_UNION,
    DEBUG_ENUM,
    DEBUG_FUNCTION,
} DebugTypeKind;

/* A member, an enumerator, or the type of a parameter. */
typedef struct DebugMember {
    const Name *name;
    const DebugType *type;
    int64_t number;     /* the offset in bits, or the enumerator's value */
    uint32_t bit_width; /* of a bit-field */
} DebugMember;

struct DebugType {
    DebugTypeKind kind;
    uint32_t index; /* dense from one */
    const char *name;
    Location location;
    bool is_complete; /* a tag is defined, an array has a length, a function has a prototype */
    bool is_variadic;
    bool is_variably_modified;
    uint64_t size, length, element_size;
    uint32_t size_variable, element_size_variable; /* their indices, where an array's sizes vary */
    const DebugType *base;
    Vector(DebugMember) members;
};

typedef struct DebugVariable {
    const Name *name;
    const DebugType *type;
    Location location;
    const Symbol *symbol; /* if it has static storage */
    uint32_t index;       /* otherwise: from one, within its function */
    bool is_parameter;
    bool is_indirect; /* its memory holds its address: a variable-length array */
} DebugVariable;

typedef struct DebugScope {
    const struct DebugScope *parent;
    uint32_t index; /* from one, within its function */

    /* The variables that are visible in a scope have dense positions, outermost first. */
    uint32_t first_position;
    Vector(DebugVariable) variables;
} DebugScope;

/* What holds at one location in a function's source. */
typedef struct DebugPoint {
    const DebugScope *scope;
    uint32_t block;     /* the index that its block had before any optimization */
    uint32_t *versions; /* by position: the entry with the variable's value, or zero; may be null */
} DebugPoint;

/* Variables at later positions have no versions. This keeps the cost linear. */
enum { MOST_VERSIONED_POSITIONS = 128 };

struct DebugFunction {
    const Symbol *symbol;
    const Name *name;
    const DebugType *type;
    Location location, end;
    Vector(DebugScope *) scopes; /* the outermost first */
    Map points;                  /* by Location */
};

typedef struct DebugUnit {
    Vector(DebugVariable) variables; /* at file scope */
    uint32_t type_count;
} DebugUnit;
