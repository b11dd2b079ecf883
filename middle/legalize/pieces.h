/* Taking a value apart into the pieces that travel in registers, and putting it together again.
 * An aggregate is given by its address. No byte beyond its size is touched. */
#pragma once

#include "middle/ir/builder.h"
#include "middle/legalize/convention.h"

uint64_t parameter_alignment(const Parameter *parameter);

/* A slot that holds `value`, and any of its pieces in full. */
Value create_value_slot(Function *fn, const Parameter *value);

Value take_piece(Builder *builder, const Parameter *value, Value whole, Piece piece);

/* Writes a piece into the memory of a `value` at `address`. */
void store_piece(Builder *builder, const Parameter *value, Value address, Piece piece, Value part);

/* The scalar or vector of `type` that consists of `parts`. */
Value join_pieces(Builder *builder, Type type, uint32_t count, const Value *parts);

/* Writes the aggregate at `whole`, or the scalar or vector `whole`, to `address`. */
void store_whole(Builder *builder, const Parameter *value, Value address, Value whole);

/* The reverse: loads a scalar or vector, and leaves an aggregate where it is. */
Value whole_at(Builder *builder, const Parameter *value, Value address);
