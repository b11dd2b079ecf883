/* A module as bytes, for the section that -flto adds to an object. docs/lto.md has the format. */
#pragma once

#include "middle/ir/module.h"
#include "middle/options.h"
#include "support/buffer.h"

#define STORED_SECTION ".minicc.ir"

/* docs/lto.md says which changes need a new version. */
enum { STORED_VERSION = 1 };

typedef enum StoredStatus {
    STORED_GOOD,
    STORED_OTHER_VERSION,
    STORED_COMBINED, /* `ld -r` has joined several */
    STORED_DAMAGED,
} StoredStatus;

/* What can be known of a stored module without reading its IR. */
typedef struct StoredModule {
    const char *triple;
    uint32_t features;
    CodeOptions options;
    bool is_mergeable; /* false if assembly text or an alias ties it to its own object */
    const char *rest, *end;
} StoredModule;

/* `module` must be simplified, and none of its functions finished. */
void store_module(Buffer *out, Module *module);

/* `stored` points into `bytes`. */
StoredStatus open_stored_module(StoredModule *stored, const char *bytes, size_t size);

/* Fills an empty module. Returns false if the IR is damaged. */
bool load_stored_module(const StoredModule *stored, Module *module);
