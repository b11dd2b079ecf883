/* Names, and the parts of objects. */
#pragma once

#include "frontend/sema/syntax.h"

/* `is_called`: a parenthesis follows, so an unknown name may declare a function. */
Expression *check_name(Sema *sema, const Name *name, Location location, bool is_called);
Expression *check_function_name(Sema *sema, Location location); /* __func__ */
Expression *check_dereference(Sema *sema, Expression *pointer, Location location);
Expression *check_address(Sema *sema, Expression *designator, Location location);
Expression *check_subscript(Sema *sema, Expression *base, Expression *index, Location closing);
/* `selector` is `.` or `->`. */
Expression *check_member(Sema *sema, Expression *record, Token selector, Token name);

/* `__real__` for `index` 0, `__imag__` for 1. */
Expression *check_complex_part(Sema *sema, Expression *operand, unsigned index, Location location);

/* Whether `target` can be assigned; if not, says why. */
bool check_modifiable(Sema *sema, Expression *target);

/* The variable, function or compound literal that `designator` is, or is a part of, or NULL. */
Declaration *designated_variable(const Expression *designator);

/* Notes that the address is taken. The second also reports it if the program may not do that. */
void take_address(const Expression *designator);
void check_addressable(Sema *sema, const Expression *designator);
