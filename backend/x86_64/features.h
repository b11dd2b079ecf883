/* The extensions of the instruction set, as bits of a Target's `features`. */
#pragma once

#include "middle/target.h"

typedef enum Feature {
    FEATURE_SSE3 = 1 << 0,
    FEATURE_SSSE3 = 1 << 1,
    FEATURE_SSE4_1 = 1 << 2,
    FEATURE_SSE4_2 = 1 << 3,
    FEATURE_POPCNT = 1 << 4,
    FEATURE_AVX = 1 << 5,
    FEATURE_AVX2 = 1 << 6,
    FEATURE_FMA = 1 << 7,
    FEATURE_BMI = 1 << 8,
    FEATURE_BMI2 = 1 << 9,
    FEATURE_LZCNT = 1 << 10,
    FEATURE_MOVBE = 1 << 11,
} Feature;

static inline bool has_feature(const Target *target, Feature feature)
{
    return target->features & feature;
}

bool x86_set_architecture(Target *target, const char *name);
bool x86_set_option(Target *target, const char *name);
