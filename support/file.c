/* Reads work on pipes and devices too, but stop at a size that no input of ours can have. */
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { LEAST_READ = 16 << 10, LARGEST_FILE = 1 << 30 };

bool load_descriptor(int descriptor, Buffer *contents)
{
    while (contents->length < LARGEST_FILE) {
        if (contents->capacity - contents->length < LEAST_READ)
            buffer_grow(contents, LEAST_READ);
        ssize_t count = read(descriptor, contents->bytes + contents->length,
                             contents->capacity - contents->length - 1);
        if (count <= 0)
            return count == 0;
        contents->length += count;
    }
    errno = EFBIG;
    return false;
}

bool load_file(const char *path, Buffer *contents)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool succeeded = load_descriptor(descriptor, contents);
    close(descriptor);
    return succeeded;
}

bool write_descriptor(int descriptor, const void *bytes, size_t length)
{
    for (const char *next = bytes; length;) {
        ssize_t count = write(descriptor, next, length);
        if (count < 0)
            return false;
        next += count;
        length -= count;
    }
    return true;
}
