/* Function definitions (C17 6.9.1), in the order in which the parser meets their parts. */
#pragma once

#include "frontend/sema/syntax.h"

/* Whether a body may follow `declarator`. */
bool declares_function(const Declarator *declarator);

/* Whether declarations of parameters may follow `declarator`. */
bool has_identifier_list(const Declarator *declarator);

/* After the declarator: declares the function, and reopens the scope of its parameters. */
void begin_function(Sema *sema, Specifiers *specifiers, Declarator *declarator);

/* A declaration between an identifier list and the body. */
void declare_old_style_parameter(Sema *sema, Specifiers *specifiers, const Declarator *declarator);

/* The second of these hands the finished function to `sema->consume`. */
void begin_function_body(Sema *sema, Location opening_brace);
void finish_function_body(Sema *sema, StatementList statements, Location closing_brace);
