/* The description of the program for a debugger. Without -g these do nothing. */
#pragma once

#include "frontend/lower/lowering.h"
#include "middle/ir/debug.h"

/* debug_types.c */

const DebugType *describe_type(UnitLowering *unit, const CType *type);

/* Gives structs, unions and enums their members, now that all are defined that ever will be. */
void complete_described_types(UnitLowering *unit);

/* debug.c */

void begin_describing_function(Lowering *lowering);
void end_describing_function(Lowering *lowering);

/* Returns the description that is current in `scope`, whose own it is if it names variables. */
const DebugScope *describe_scope(Lowering *lowering, const Scope *scope, const DebugScope *outer);

void describe_globals(UnitLowering *unit, const TranslationUnit *tree);
