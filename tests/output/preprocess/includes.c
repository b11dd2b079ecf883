// flags: -E -P -Iinputs/first -isystem inputs/second -include inputs/once.h
#include "inputs/../inputs/once.h"
// check: once 0
#include "inputs/guarded.h"
#include "inputs/guarded.h"
// next: guarded
#include "inputs/partly_guarded.h"
#include "inputs/partly_guarded.h"
// next: after_guard
// next: after_guard
#undef GUARD
#include "inputs/guarded.h"
// next: guarded
#define HEADER(name) <name.h>
#include HEADER(layered)
// next: first
// next: second "inputs/second/layered.h"
