/* The front end: from a preprocessor's tokens to a module of IR. */
#pragma once

#include "frontend/preprocess/preprocess.h"

typedef struct Module Module;
typedef struct Target Target;

/* Parses, checks and lowers one translation unit into `module`. Returns false after any error,
 * and then the module must not be used. */
bool translate_unit(Context *context, const LanguageOptions *options, const Target *target,
                    Preprocessor *preprocessor, Module *module);

/* The answers to `__has_builtin` and its kin. */
FeatureQueries frontend_features(void);
