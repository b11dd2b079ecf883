#include "middle/ir/region.h"

const RegionInfo region_info[REGION_KIND_COUNT] = {
    [REGION_PARALLEL_FOR] = {"parallel_for", "parallel loop", 3},
    [REGION_PARALLEL] = {"parallel", "parallel region", 1},
    [REGION_TASK] = {"task", "task", 6},
    [REGION_TASKLOOP] = {"taskloop", "task loop", 6},
    [REGION_CHUNK] = {"chunk", "loop", 3},
    [REGION_LANES] = {"lanes", "simd loop", 3},
};
