/* -march and the -m options. */
#include "backend/x86_64/features.h"

#include "backend/x86_64/registers.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    UP_TO_SSE4_1 = FEATURE_SSE3 | FEATURE_SSSE3 | FEATURE_SSE4_1,
    LEVEL_2 = UP_TO_SSE4_1 | FEATURE_SSE4_2 | FEATURE_POPCNT,
    UP_TO_AVX = LEVEL_2 | FEATURE_AVX,
    LEVEL_3 = UP_TO_AVX | FEATURE_AVX2 | FEATURE_FMA | FEATURE_BMI | FEATURE_BMI2 | FEATURE_LZCNT |
              FEATURE_MOVBE,
};

static const struct {
    const char *option, *kernel_name; /* after -m, and in /proc/cpuinfo */
    uint32_t feature, needs;
} extensions[] = {
    {"sse3", "pni", FEATURE_SSE3, 0},
    {"ssse3", "ssse3", FEATURE_SSSE3, FEATURE_SSE3},
    {"sse4.1", "sse4_1", FEATURE_SSE4_1, UP_TO_SSE4_1},
    {"sse4.2", "sse4_2", FEATURE_SSE4_2, LEVEL_2},
    {"sse4", "sse4_2", FEATURE_SSE4_2, LEVEL_2},
    {"popcnt", "popcnt", FEATURE_POPCNT, 0},
    {"avx", "avx", FEATURE_AVX, UP_TO_AVX},
    {"avx2", "avx2", FEATURE_AVX2, UP_TO_AVX},
    {"fma", "fma", FEATURE_FMA, UP_TO_AVX},
    {"bmi", "bmi1", FEATURE_BMI, 0},
    {"bmi2", "bmi2", FEATURE_BMI2, 0},
    {"lzcnt", "abm", FEATURE_LZCNT, 0},
    {"movbe", "movbe", FEATURE_MOVBE, 0},
};

/* Level 4 adds only AVX-512, which we do not use. */
static const struct {
    const char *name;
    uint32_t features;
} architectures[] = {
    {"x86-64", 0},
    {"x86-64-v2", LEVEL_2},
    {"x86-64-v3", LEVEL_3},
    {"x86-64-v4", LEVEL_3},
    {"nocona", FEATURE_SSE3},
    {"core2", FEATURE_SSE3 | FEATURE_SSSE3},
    {"nehalem", LEVEL_2},
    {"westmere", LEVEL_2},
    {"sandybridge", UP_TO_AVX},
    {"ivybridge", UP_TO_AVX},
    {"haswell", LEVEL_3},
    {"broadwell", LEVEL_3},
    {"skylake", LEVEL_3},
    {"skylake-avx512", LEVEL_3},
    {"alderlake", LEVEL_3},
    {"znver1", LEVEL_3},
    {"znver2", LEVEL_3},
    {"znver3", LEVEL_3},
    {"znver4", LEVEL_3},
};

/* These only say what holds anyway. Code of the two TLS dialects links together. */
static const char *const baseline_options[] = {
    "64",
    "mmx",
    "sse",
    "sse2",
    "fpmath=sse",
    "red-zone",
    "cmodel=small",
    "no-avx512f",
    "tls-dialect=gnu",
    "tls-dialect=gnu2",
};

static void set_features(Target *target, uint32_t features)
{
    target->features = features;
    target->vector_size = features & FEATURE_AVX2 ? YMM_SIZE : XMM_SIZE;
}

/* The kernel lists what both the processor and it support. */
static uint32_t host_features(void)
{
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file)
        return 0;
    char *line = NULL, *rest;
    size_t capacity = 0;
    bool is_found = false;
    while (!is_found && getline(&line, &capacity, file) > 0)
        is_found = starts_with(line, "flags");
    uint32_t features = 0;
    for (char *word = is_found ? strtok_r(line, " \n", &rest) : NULL; word;
         word = strtok_r(NULL, " \n", &rest))
        for (size_t index = 0; index < COUNT_OF(extensions); index++)
            if (strcmp(word, extensions[index].kernel_name) == 0)
                features |= extensions[index].feature;
    free(line);
    fclose(file);
    return features;
}

bool x86_set_architecture(Target *target, const char *name)
{
    if (strcmp(name, "native") == 0) {
        set_features(target, host_features());
        return true;
    }
    for (size_t index = 0; index < COUNT_OF(architectures); index++) {
        if (strcmp(name, architectures[index].name) == 0) {
            set_features(target, architectures[index].features);
            return true;
        }
    }
    return false;
}

/* Also removes the extensions that need `feature`. */
static uint32_t without(uint32_t features, uint32_t feature)
{
    for (size_t index = 0; index < COUNT_OF(extensions); index++)
        if (extensions[index].needs & feature & ~FEATURE_POPCNT)
            features &= ~extensions[index].feature;
    return features & ~feature;
}

bool x86_set_option(Target *target, const char *name)
{
    for (size_t index = 0; index < COUNT_OF(baseline_options); index++)
        if (strcmp(name, baseline_options[index]) == 0)
            return true;
    bool is_negated = skip_prefix(&name, "no-");
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        if (strcmp(name, extensions[index].option) != 0)
            continue;
        uint32_t feature = extensions[index].feature;
        set_features(target, is_negated ? without(target->features, feature)
                                        : target->features | feature | extensions[index].needs);
        return true;
    }
    return false;
}
