/* The names that text outside the IR may refer to. */
#pragma once

#include "middle/ir/module.h"

typedef Vector(const Name *) NameList;

/* Appends each word of `text` that could be a symbol. */
void add_symbol_words(Arena *arena, NameList *words, NameTable *names, const char *text,
                      size_t length);

/* The words of all inline assembly in the module's functions. */
NameList assembly_words(Arena *arena, const Module *module);
