/* GNU attributes, and those of C23. */
#pragma once

#include "frontend/sema/syntax.h"

/* What a list of attributes asks for. Zero means absent. */
typedef struct AttributeSet {
    uint32_t flags; /* AttributeFlag */
    uint32_t alignment;
    bool has_arguments;
    AttributeArguments arguments;
    const Attribute *vector_size, *mode, *cleanup;
    Vector(const Name *) versions; /* from `symver` */
} AttributeSet;

typedef enum AttributeForm {
    ARGUMENTS_SKIPPED, /* nothing reads them */
    ARGUMENTS_EXPRESSIONS,
    ARGUMENTS_WORD_FIRST, /* a bare identifier, then expressions */
} AttributeForm;

/* How the scanner must treat the arguments of the attribute `name`. */
AttributeForm attribute_form(const Name *name);

/* The answers of __has_attribute and __has_c_attribute. */
bool has_attribute(const char *name);
long c_attribute_version(const char *name);

Attribute *new_attribute(Sema *sema, Token name);

/* `prefix::name`, which is unknown unless the prefix is `gnu`. */
Attribute *new_prefixed_attribute(Sema *sema, Token prefix, Token name);

/* Either list may be NULL. `later` is changed. */
Attribute *join_attributes(Attribute *earlier, Attribute *later);

/* Takes the `aligned` attributes out of `*list`, and returns them. */
Attribute *extract_alignment(Attribute **list);

/* Adds `list` to `set`, and reports bad arguments. */
void read_attributes(Sema *sema, const Attribute *list, AttributeSet *set);

/* Applies `mode` and `vector_size` to the type that the specifiers give. */
const CType *apply_type_attributes(Sema *sema, const CType *type, const AttributeSet *set);

/* Adds what `set` says to what is known of `declaration`. */
void apply_attributes(Sema *sema, Declaration *declaration, const AttributeSet *set);

/* The value of the argument of _Alignas or `aligned`; zero after an error. */
uint32_t check_alignment(Sema *sema, Expression *argument);

/* DECLARED_NO_VISIBILITY if the name is unknown. */
DeclaredVisibility visibility_named(const char *name);

/* Applies `aligned` and `may_alias` to the type of a typedef or type name. */
const CType *attributed_type(Sema *sema, const CType *type, const AttributeSet *set);
