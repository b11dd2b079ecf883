/* Parameter lists, which the parser surrounds with a scope. */
#pragma once

#include "frontend/sema/syntax.h"

ParameterList *new_parameter_list(Sema *sema);

/* `declarator` may be NULL. Returns `list`. */
ParameterList *add_parameter(Sema *sema, ParameterList *list, Specifiers *specifiers,
                             Declarator *declarator);
ParameterList *add_old_style_parameter(Sema *sema, ParameterList *list, Token name);

/* Closes the scope. */
void finish_parameter_list(Sema *sema, ParameterList *list);

/* Gives `parameter` its adjusted type and attributes. */
void type_parameter(Sema *sema, Declaration *parameter, ParameterList *list, Specifiers *specifiers,
                    const Declarator *declarator);
