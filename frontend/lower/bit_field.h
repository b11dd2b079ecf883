/* Bit-fields. Other files reach them through lvalue.h. */
#pragma once

#include "frontend/lower/lowering.h"

/* Its room is the run of adjacent bit-fields. */
BitField bit_field_in_record(const Tag *record, const Member *member);

/* For a bit-field at `offset` in an object of `size` bytes that may all be rewritten. */
BitField bit_field_in_object(const Member *member, uint64_t offset, uint64_t size);

/* Both give the field's value, extended to its declared type. */
Value load_bit_field(Lowering *lowering, LValue field);
Value store_bit_field(Lowering *lowering, LValue field, Value value);
