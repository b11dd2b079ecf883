/* The options that only ask a question: --help, --version, -print-file-name= and their kin. */
#pragma once

#include "driver/driver.h"

void answer_query(Driver *driver, Buffer *out);

/* What -v begins with: the version and the include path. */
void describe_configuration(Driver *driver, Buffer *out);

/* From the option table. */
void print_help(Buffer *out);
void print_manual(Buffer *out);
void print_completion(Buffer *out);
