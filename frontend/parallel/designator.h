/* Taking apart designators such as `table[i].counts[j]`: a variable, and a path of selections from
 * it, each a member or a subscript. A path never goes through a pointer. */
#pragma once

#include "frontend/sema/syntax.h"

/* The variable that `expression` names or loads, or NULL. */
Declaration *variable_of(const Expression *expression);

/* The array that has decayed to `pointer`, or NULL. */
Expression *decayed_array(const Expression *pointer);

/* The designator that this one selects a member or an element of, or NULL for a name. */
Expression *enclosing_designator(const Expression *designator);

/* The subscript of an element of an array; NULL stands for zero. */
Expression *subscript_of(const Expression *element);

/* The variable that `designator` is, or is a member or an element of, or NULL. */
Declaration *containing_variable(const Expression *designator);

/* Whether the two select the same members, whatever their subscripts. */
bool have_same_path(const Expression *a, const Expression *b);

/* Whether the two may designate some of the same bytes, for some subscripts. */
bool paths_overlap(const Expression *a, const Expression *b);

/* How many of the selections in `designator` are subscripts. */
unsigned count_subscripts(const Expression *designator);

/* For messages: `total`, `statistics.total` or `totals[...]`. */
const char *path_spelling(Arena *arena, const Expression *designator);
