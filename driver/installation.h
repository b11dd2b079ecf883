/* Finding the target, its tools, its headers and its libraries, in Debian's layout. */
#pragma once

#include "driver/driver.h"

/* Sets up the driver's target and installation from its options. */
void choose_target(Driver *driver);

/* Completes the options' include path with the standard folders, and drops repeated ones. */
void complete_include_path(Driver *driver);

/* The standard folders of libraries and start files, in order. */
StringList library_folders(Driver *driver);

/* The path of a library or start file in those folders, or NULL. */
const char *find_library_file(Driver *driver, const char *name);

/* The command for the target's `tool`, such as "as". */
const char *tool_command(Driver *driver, const char *tool);

/* The Debian package for this target, given the native one's name, such as "libc6-dev". */
const char *library_package(Driver *driver, const char *native);
const char *binutils_package(Driver *driver);

/* The root of a foreign target's shared libraries, for the emulator. */
const char *cross_root(Driver *driver);
