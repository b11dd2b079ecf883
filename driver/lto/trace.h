/* What a link takes in and gives out, learned by having the linker do it once. That leaves search
 * paths, groups, scripts and the choice of archive members to the one program that knows them. */
#pragma once

#include "driver/driver.h"
#include "driver/lto/object_file.h"

typedef struct LinkedObject {
    const char *title; /* its path, or "(ARCHIVE)MEMBER" */
    Bytes contents;
    const char *archive; /* or NULL */
    bool is_ambiguous;   /* its archive has several members of this name, and any may be meant */
} LinkedObject;

typedef struct LinkTrace {
    Vector(LinkedObject) objects; /* in link order */
    Vector(Bytes) scripts;
    Bytes output;
} LinkTrace;

/* Returns false, and says nothing, if the link fails. */
bool trace_link(Driver *driver, const InputList *inputs, LinkTrace *trace);

/* Whether an object among the inputs, or in an archive of the user's, has that section. */
bool inputs_have_section(Driver *driver, const InputList *inputs, const char *section);

/* The name of the archive that -l`library` stands for. */
const char *archive_name(Arena *arena, const char *library);
