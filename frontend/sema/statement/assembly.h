/* Inline assembly and register variables. */
#pragma once

#include "frontend/sema/syntax.h"

/* The words between `asm` and its parenthesis. */
typedef struct AssemblyQualifiers {
    bool is_volatile, may_jump;
} AssemblyQualifiers;

/* What stands between the parentheses, so far. */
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

AssemblyQualifiers add_assembly_qualifier(Sema *sema, AssemblyQualifiers earlier, Token keyword);
AssemblyParts *begin_assembly_parts(Sema *sema, const TokenList *text);
AssemblyItem *new_assembly_item(Sema *sema, const Name *name, const TokenList *text,
                                Expression *operand, Location location);
void add_assembly_item(Sema *sema, AssemblyParts *parts, const AssemblyItem *item);
Statement *finish_assembly_parts(Sema *sema, AssemblyParts *parts, AssemblyQualifiers qualifiers,
                                 Location location);
void add_file_scope_assembly(Sema *sema, const TokenList *text);

/* For `register T variable asm("name")`. */
void assign_register(Sema *sema, Declaration *variable, const Name *name);
