/* Whole files in and out of memory. Each function returns false with errno set on failure. */
#pragma once

#include "support/buffer.h"

/* These append to `contents`. */
bool load_descriptor(int descriptor, Buffer *contents);
bool load_file(const char *path, Buffer *contents);

bool write_descriptor(int descriptor, const void *bytes, size_t length);
