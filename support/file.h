/* Whole files in and out of memory. A result of false means failure, with errno set. */
#pragma once

#include "support/buffer.h"

#include <sys/stat.h>

/* These append to `contents`. */
bool load_descriptor(int descriptor, Buffer *contents);
bool load_file(const char *path, Buffer *contents);

bool write_descriptor(int descriptor, const void *bytes, size_t length);

/* A key for a Map that is the same under all of a file's names. */
static inline uint64_t file_identity(const struct stat *status)
{
    return hash_combine(hash_combine(0, status->st_dev), status->st_ino);
}
