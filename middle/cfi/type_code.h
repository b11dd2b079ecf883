/* C types as text, which outlives the front end and means the same in every file.
 *
 *     int (*(*)(const char *, ...))[3]        *func(*const char,...)*[3]int
 *
 * A type is read from left to right: qualifiers as words, `*`, `[LENGTH]` or `[]`, and
 * `func(PARAMETERS)` before the result, or `func(?)` without a prototype. No type name holds a
 * space or one of these marks. An enumeration is `enum:TAG:UNDERLYING`. */
#pragma once

#include "support/common.h"

/* Before a call's type: any two pointers among its parameters and result count as compatible. */
#define GENERALIZED_MARK "~"

/* Whether a function of the second type may be called as one of the first (C17 6.2.7). */
bool is_callable_as(const char *call_type, const char *function_type);
