/* The types of C.
 *
 * A type never changes once made and lives as long as the translation unit. Qualifiers and typedef
 * names make copies, so compare types with types_are_compatible, never by address. What a struct,
 * union or enum learns later is in the Tag that all its copies share. */
#pragma once

#include "support/location.h"
#include "support/name.h"
#include "support/real.h"
#include "support/vector.h"

typedef struct CType CType;
typedef struct Declaration Declaration;

/* Arithmetic kinds are in order of rank, and each unsigned kind follows its signed one. */
typedef enum CTypeKind {
    CTYPE_ERROR, /* of anything already diagnosed; never reaches lowering */
    CTYPE_VOID,
    CTYPE_BOOL,
    CTYPE_CHAR,
    CTYPE_SIGNED_CHAR,
    CTYPE_UNSIGNED_CHAR,
    CTYPE_SHORT,
    CTYPE_UNSIGNED_SHORT,
    CTYPE_INT,
    CTYPE_UNSIGNED_INT,
    CTYPE_LONG,
    CTYPE_UNSIGNED_LONG,
    CTYPE_LONG_LONG,
    CTYPE_UNSIGNED_LONG_LONG,
    CTYPE_INT128,
    CTYPE_UNSIGNED_INT128,
    CTYPE_ENUM,
    CTYPE_FLOAT,
    CTYPE_DOUBLE,
    CTYPE_LONG_DOUBLE,
    CTYPE_FLOAT128, /* only where long double has another format */
    CTYPE_COMPLEX,  /* of a floating or, as in GNU C, an integer type */
    CTYPE_POINTER,
    CTYPE_NULLPTR, /* represented as a pointer */
    CTYPE_VECTOR,
    CTYPE_ARRAY,
    CTYPE_STRUCT,
    CTYPE_UNION,
    CTYPE_FUNCTION,
} CTypeKind;

typedef enum Qualifier {
    QUALIFIER_CONST = 1 << 0,
    QUALIFIER_VOLATILE = 1 << 1,
    QUALIFIER_RESTRICT = 1 << 2,
    QUALIFIER_ATOMIC = 1 << 3,
} Qualifier;

typedef struct Member {
    const Name *name; /* NULL: an anonymous struct or union, or an unnamed bit-field */
    const CType *type;
    Location location;
    uint32_t alignment; /* after packing, given that the whole record is aligned */
    uint64_t offset;    /* in bytes; of a bit-field, that of the byte with its lowest bit */
    uint8_t bit_offset; /* 0 to 7 */
    uint8_t bit_width;
    bool is_bit_field;
    bool is_packed;
} Member;

/* A struct, union or enum. */
typedef struct Tag {
    const Name *name;  /* NULL: anonymous */
    const CType *type; /* without qualifiers */
    Location location;
    uint32_t index; /* dense from zero, for side tables */
    uint64_t size;
    uint32_t alignment;
    uint32_t member_alignment; /* `alignment` without the record's own `aligned` attribute */
    uint32_t depth;            /* of records within records */
    bool is_complete;
    bool is_being_defined;
    bool has_syntax_error; /* so members may be missing */
    bool has_const_member; /* at any depth */
    bool has_volatile_member;
    bool has_flexible_array;
    bool has_gaps;             /* padding, a bit-field or an array without elements, at any depth */
    bool is_transparent_union; /* passed as its first member is */
    bool may_alias;
    bool has_fixed_type; /* enum E : T */
    Vector(Member) members;
    Vector(Declaration *) enumerators;
    const CType *underlying; /* the integer type of an enum */
} Tag;

struct CType {
    CTypeKind kind : 8;
    unsigned qualifiers : 4; /* an array has those of its elements */
    RealFormat format : 4;   /* floating types */
    bool is_unsigned : 1;    /* ask ctype_is_signed */
    bool may_alias : 1;
    bool has_length : 1;           /* an array whose length is a constant */
    bool is_variable_length : 1;   /* an array whose size is known only at run time */
    bool is_variably_modified : 1; /* derived from such an array */
    bool has_prototype : 1;
    bool is_variadic : 1;
    unsigned precision : 7; /* of a promoted bit-field wider than int: its width; else 0 */
    unsigned weight : 20;   /* how many types it is written with */
    unsigned depth : 12;    /* how many times it is derived */
    uint32_t alignment;     /* ask ctype_alignment */
    uint64_t size;          /* ask ctype_size */

    /* What is pointed to or returned; the element of an array, vector or complex type. */
    const CType *base;
    uint64_t length; /* the number of elements, or of parameters */
    union {
        Tag *tag;
        const CType **parameters; /* adjusted, and without qualifiers */

        /* Of a variable-length array: an unnamed local of type size_t that holds its size in
         * bytes. The tree assigns it, by ordinary expressions, before any use. */
        Declaration *size_variable;
    };
    const Declaration *typedef_name; /* how it was written, for messages and debug information */

    const CType *unqualified; /* ask unqualified_type */
    const CType *pointer;     /* the cache of pointer_type */
};

/* Neither void nor erroneous. */
static inline bool ctype_has_values(const CType *type)
{
    return type->kind > CTYPE_VOID;
}

static inline bool ctype_is_integer(const CType *type)
{
    return type->kind >= CTYPE_BOOL && type->kind <= CTYPE_ENUM;
}

/* Not complex. */
static inline bool ctype_is_floating(const CType *type)
{
    return type->kind >= CTYPE_FLOAT && type->kind <= CTYPE_FLOAT128;
}

/* Integer or floating. */
static inline bool ctype_is_real(const CType *type)
{
    return type->kind >= CTYPE_BOOL && type->kind <= CTYPE_FLOAT128;
}

static inline bool ctype_is_arithmetic(const CType *type)
{
    return type->kind >= CTYPE_BOOL && type->kind <= CTYPE_COMPLEX;
}

static inline bool ctype_is_scalar(const CType *type)
{
    return type->kind >= CTYPE_BOOL && type->kind <= CTYPE_NULLPTR;
}

static inline bool ctype_is_record(const CType *type)
{
    return type->kind == CTYPE_STRUCT || type->kind == CTYPE_UNION;
}

static inline bool ctype_has_tag(const CType *type)
{
    return ctype_is_record(type) || type->kind == CTYPE_ENUM;
}

/* The integer type that represents an enum; any other type itself. */
static inline const CType *ctype_underlying(const CType *type)
{
    return type->kind == CTYPE_ENUM ? type->tag->underlying : type;
}

/* What an array of any number of dimensions holds; any other type itself. */
static inline const CType *ctype_without_arrays(const CType *type)
{
    while (type->kind == CTYPE_ARRAY)
        type = type->base;
    return type;
}

/* A lane of a vector, or a part of a complex number; any other type itself. */
static inline const CType *ctype_part(const CType *type)
{
    return type->kind == CTYPE_VECTOR || type->kind == CTYPE_COMPLEX ? type->base : type;
}

/* False for anything but a signed integer type. */
static inline bool ctype_is_signed(const CType *type)
{
    return ctype_is_integer(type) && !ctype_underlying(type)->is_unsigned;
}

/* In bytes: 1 for void and functions, as in GNU C; 0 if unknown or variable. */
static inline uint64_t ctype_size(const CType *type)
{
    return ctype_has_tag(type) ? type->tag->size : type->size;
}

/* A pointer, or an integer that is no larger. */
static inline bool ctype_fits_word(const CType *type)
{
    return type->kind == CTYPE_POINTER ||
           (ctype_is_integer(type) && ctype_size(type) <= sizeof(uint64_t));
}

static inline uint32_t ctype_alignment(const CType *type)
{
    return type->alignment ? type->alignment : type->tag->alignment;
}

static inline bool ctype_is_complete(const CType *type)
{
    if (type->kind == CTYPE_ARRAY)
        return type->has_length || type->is_variable_length;
    return ctype_has_tag(type) ? type->tag->is_complete : type->kind != CTYPE_VOID;
}

/* For an integer type, the signed kind of its rank; for any other, its own. */
CTypeKind kind_without_sign(const CType *type);

/* C17 6.2.7. */
bool types_are_compatible(const CType *first, const CType *second);

/* The same, whatever the outermost qualifiers. */
bool unqualified_types_are_compatible(const CType *first, const CType *second);

/* The type as C spells it, with the typedef names that the program used. */
const char *ctype_spelling(Arena *arena, const CType *type);

/* The same, with typedef names only for types that have no other name. */
const char *ctype_plain_spelling(Arena *arena, const CType *type);
