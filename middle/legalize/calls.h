/* What the parts of lower-calls share with each other and with the other legalizers. */
#pragma once

#include "middle/legalize/pieces.h"

/* Replaces a call whose signature is not lowered. */
void legalize_call(Function *fn, Value call);

/* The values that stand for a lowered function's parameters, or that a call or return passes. */
typedef struct PlacedValues {
    ValueList values;
    Vector(Parameter) parameters;
} PlacedValues;

/* Adds a parameter to the function that `incoming` describes, and returns it. */
Value receive_parameter(Function *fn, PlacedValues *incoming, Parameter parameter);

/* Where a variadic function finds its unnamed arguments. */
typedef struct UnnamedArguments {
    Value saved_registers, stack;
    uint32_t first_register[ARGUMENT_BANK_COUNT];
} UnnamedArguments;

/* Adds the registers and stack bytes that `plan` leaves as parameters, and saves the registers. */
UnnamedArguments receive_unnamed_arguments(Builder *builder, const CallPlan *plan,
                                           PlacedValues *incoming);

void lower_va_start(Function *fn, Value start, const UnnamedArguments *unnamed);

/* May split the block before the instruction. */
void legalize_va_arg(Function *fn, Value fetch);
