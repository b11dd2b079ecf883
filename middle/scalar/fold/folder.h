/* What the files of the folder share. Each function returns what replaces `root`, or NO_VALUE;
 * `root` itself if it is to go with nothing in its place. */
#pragma once

#include "middle/scalar/fold/fold.h"

typedef struct Folder {
    Builder builder;
    int depth;        /* of folding what folding has built */
    const char *rule; /* the name of the rule that applied last */
} Folder;

/* Builds and folds. `type` counts only where the operands do not settle it. */
Value make_node(Folder *folder, Opcode opcode, Type type, unsigned flags, uint32_t count,
                const Value *operands);

#define make(folder, opcode, type, flags, ...)                                 \
    make_node(folder, opcode, type, flags, COUNT_OF(((Value[]){__VA_ARGS__})), \
              (Value[]){__VA_ARGS__})

/* fold.rules */
Value fold_by_rules(Folder *folder, Value root);

/* addresses.c */
Value fold_gep(Folder *folder, Value root);
Value fold_load(Folder *folder, Value root);
Value fold_pointer_comparison(Folder *folder, Value root);

/* intervals.c: an `and` or `or` of two comparisons of one value with constants. */
Value fold_interval_tests(Folder *folder, Value root);

/* library/fold_output.c: a call to fprintf, or to printf if `stream` is NO_VALUE. */
Value fold_output_call(Folder *folder, Value root, Value stream);

/* library/fold_math.c: a call to the function `name` of the C library, whose result is a float. */
Value fold_math_call(Folder *folder, Value root, const char *name);

/* library/fold_math.c: an instruction from sqrt to fmax, if its operands are constants. */
Value fold_math_instruction(Folder *folder, Value root);

/* library/fold_strings.c: a call to the C library. */
Value fold_library_call(Folder *folder, Value root);
