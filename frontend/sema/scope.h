/* Name scopes (C17 6.2.1), and the variables that the tree's scopes hold. */
#pragma once

#include "frontend/sema/sema.h"

typedef enum NameSpace { SPACE_ORDINARY, SPACE_TAG, SPACE_LABEL } NameSpace;

/* One name's meaning in one scope. */
struct Binding {
    const Name *name;
    NameSpace space;
    uint32_t depth;
    union {
        Declaration *declaration;
        Tag *tag;
        Label *label; /* declared with __label__ */
    };
    Binding *shadowed;
    Binding *previous; /* in Sema.bindings */
};

void open_scope(Sema *sema);
void close_scope(Sema *sema);

/* Ends a scope that turned out not to be one: its names stay, in the scope around it. */
void dissolve_scope(Sema *sema);

/* NULL for most names, as only the preprocessor has seen them. */
static inline Meanings *find_meanings(const Sema *sema, const Name *name)
{
    return name->index < sema->meanings.count ? sema->meanings.items[name->index] : NULL;
}

Meanings *add_meanings(Sema *sema, const Name *name);

static inline Meanings *meanings_of(Sema *sema, const Name *name)
{
    return find_meanings(sema, name) ?: add_meanings(sema, name);
}

/* The variable, function, typedef or enumerator that `name` means here, or NULL. */
static inline Declaration *lookup_name(const Sema *sema, const Name *name)
{
    const Meanings *meanings = find_meanings(sema, name);
    return meanings && meanings->ordinary ? meanings->ordinary->declaration : NULL;
}

/* Gives `name` a meaning in the current scope, which the caller fills in. */
Binding *bind_name(Sema *sema, const Name *name, NameSpace space);
void bind_declaration(Sema *sema, Declaration *declaration);

/* A declaration that the caller must find room for. */
Declaration blank_declaration(DeclarationKind kind, Storage storage, const Name *name,
                              const CType *type, Location location);

/* Allocates a declaration, in the arena that suits its storage. It is in no scope or list. */
Declaration *new_declaration(Sema *sema, DeclarationKind kind, Storage storage, const Name *name,
                             const CType *type, Location location);

/* Enters a variable or function into the lists of the tree that its storage asks for. */
void register_declaration(Sema *sema, Declaration *declaration);

/* An unnamed automatic variable in the current Scope. */
Declaration *new_temporary(Sema *sema, const CType *type, Location location);
