/* Checking the arguments of printf, scanf and their kin against the format. */
#pragma once

#include "frontend/sema/sema.h"

/* `call` is a checked call of the variadic `function`. */
void check_format_arguments(Sema *sema, const Declaration *function, const Expression *call);
