/* --explain: one web page that shows what the optimizer did to a file. */
#pragma once

#include "driver/compile/compilation.h"

/* Compiles the input, and leaves the page as the compilation's text. */
void explain(Compilation *compilation);
