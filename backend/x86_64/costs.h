/* What x86-64 can do and at what price: the Target's questions. */
#pragma once

#include "middle/target.h"

bool x86_is_legal_address(const Target *target, Type type, AddressMode mode);
bool x86_is_legal_immediate(const Target *target, Opcode opcode, int64_t value);
unsigned x86_operation_cost(const Target *target, Opcode opcode, Type type, Type from);
