/* What the tail-calls pass shares with tail-recursion. */
#pragma once

#include "middle/ir/builder.h"

/* Whether all that happens from `position` on is the return of `result`, or of nothing. */
bool only_returns(const Function *fn, Value position, Value result);

/* Whether no callee can reach the function's frame, so that it may be given up before a call. */
bool is_frame_hidden(Function *fn);

/* Deletes what follows `last` in its block, and leaves the block open. */
Builder cut_after(Function *fn, Value last);
