/* Inline assembly and register variables. */
#pragma once

#include "frontend/sema/syntax.h"

typedef struct AssemblyParts {
    AsmStatement *statement;
    unsigned section; /* how many colons have been read */
} AssemblyParts;

/* An operand, a clobber or a label. What it lacks is NULL. */
typedef struct AssemblyItem {
    const Name *name;
    const char *text;
    Expression *operand;
    Location location;
} AssemblyItem;

AssemblyParts *begin_assembly_parts(Sema *sema, const TokenList *text);
AssemblyItem *new_assembly_item(Sema *sema, const Name *name, const TokenList *text,
                                Expression *operand, Location location);
void add_assembly_item(Sema *sema, AssemblyParts *parts, const AssemblyItem *item);
Statement *finish_assembly_parts(Sema *sema, AssemblyParts *parts, bool is_volatile,
                                 Location location);
void add_file_scope_assembly(Sema *sema, const TokenList *text);

/* For `register T variable asm("name")`. */
void assign_register(Sema *sema, Declaration *variable, const Name *name);
