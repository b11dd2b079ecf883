/* What AArch64 can do in one instruction, and at what price: the hooks of middle/target.h. */
#pragma once

#include "middle/target.h"

bool aarch64_is_legal_address(const Target *target, Type type, AddressMode mode);
bool aarch64_is_legal_immediate(const Target *target, Opcode opcode, int64_t value);
unsigned aarch64_operation_cost(const Target *target, Opcode opcode, Type type, Type from);
