#include "middle/ir/text/spelling.h"

#define WORD(name, text) text,

const char *const flag_words[] = {INSTRUCTION_FLAGS(WORD) NULL};
const char *const symbol_flag_words[] = {SYMBOL_FLAGS(WORD) NULL};
const char *const type_words[] = {"void", "i1",  "i8",  "i16", "i32",  "i64", "i128",
                                  "ptr",  "f32", "f64", "f80", "f128", NULL};
const char *const symbol_kind_words[] = {"data", "func", "label", NULL};
const char *const linkage_words[] = {"external", "internal",    "private", "weak",
                                     "common",   "inline_only", NULL};
const char *const visibility_words[] = {"default", "hidden", "protected", NULL};
const char *const extension_words[] = {"noext", "sext", "zext", NULL};
const char *const alias_class_words[] = {"any",    "byte",        "short",   "int",
                                         "long",   "int128",      "pointer", "float",
                                         "double", "long_double", NULL};
const char *const ordering_words[] = {"relaxed", "acquire", "release", "acq_rel", "seq_cst", NULL};
const char *const loop_hint_words[] = {"independent", "no_unroll", "no_vectorize", NULL};
