/* The symbols of functions and of objects with static storage, and their contents. */
#pragma once

#include "frontend/lower/lowering.h"

/* The symbol of a function, or of a variable with static storage. */
Symbol *symbol_of(UnitLowering *unit, const Declaration *declaration);

/* Equal strings share one. */
Symbol *string_symbol(UnitLowering *unit, const Expression *string);

/* Whether `function` is like setjmp, by its name or its attribute. */
bool returns_twice(const Declaration *function);

/* `lowering` is the function that the variable belongs to, or null. */
void define_variable(UnitLowering *unit, Lowering *lowering, const Declaration *variable);

/* Gives `symbol` its contents. Every value in `initializer` must be a constant or a string. */
void fill_data(UnitLowering *unit, Lowering *lowering, Symbol *symbol,
               const Initializer *initializer);
