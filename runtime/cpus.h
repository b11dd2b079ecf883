/* How many CPUs the process can keep busy. */
#pragma once

#include <stdint.h>

/* Those of its affinity mask, capped by the quotas of its control groups. */
int32_t count_usable_cpus(void);

/* Caps `count` by the quota of the process's control group, and of each group above that. It reads
 * /proc and /sys under `root`, which is empty for the real ones. */
int32_t cap_by_control_groups(int32_t count, const char *root);
