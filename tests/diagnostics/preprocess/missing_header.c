#include "inputs/includes_missing.h"
// check: In file included from missing_header.c:1:
// next: inputs/includes_missing.h:1:10: fatal error: absent.h: No such file or directory
// next:     1 | #include <absent.h>
// next:       |          ^~~~~~~~~~
