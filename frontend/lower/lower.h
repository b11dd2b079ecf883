/* Lowering: from the typed tree to the IR. Functions are lowered one by one as they are parsed,
 * and data and linkage at the end, when the declarations are final. The trees must be free of
 * errors. What the IR cannot express is reported as an error. */
#pragma once

#include "frontend/options.h"
#include "frontend/tree/tree.h"
#include "middle/ir/module.h"

typedef struct UnitLowering UnitLowering;

/* The result lives in the module's arena. */
UnitLowering *begin_lowering(Module *module, const LanguageOptions *options);

/* Keeps no pointer into the function's tree. */
void lower_function(UnitLowering *unit, const FunctionDefinition *definition);

void finish_lowering(UnitLowering *unit, const TranslationUnit *tree);
