/* Warnings about code that breaks a rule of C or GNU C, but has a plain meaning. gcc rejects it;
 * here it compiles, because programs written for minicc may rely on that. */
#pragma once

#include "frontend/sema/type/declarator.h"

/* For a declaration inside a function. */
void warn_about_local(Sema *sema, const Declared *declared, const Declaration *declaration);

/* `declared` is a compatible declaration of `function`, which may have an old-style definition. */
void warn_about_late_prototype(Sema *sema, const Declaration *function, const Declared *declared);

/* `value` is copied whole into an array. */
void warn_about_array_source(Sema *sema, const Expression *value);

/* `value` is assigned to a vector of the same shape, or joins an operation on `vector`s. */
void warn_about_vector_conversion(Sema *sema, const Expression *value, const CType *vector);

/* `arguments` are those of the EXPRESSION_BUILTIN `call`, before their conversions. */
void warn_about_builtin_call(Sema *sema, const Expression *call, const ExpressionList *arguments);

void warn_about_assembly_operands(Sema *sema, const AsmStatement *assembly);
