/* The affinity mask, and the CPU quotas of both versions of control groups. */
#include "runtime/cpus.h"

#include "runtime/environment.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where a version of cgroups keeps the CPU time that a group may use in each period. */
typedef struct Hierarchy {
    const char *mount;
    const char *quota_file, *period_file;
    int period_field;
} Hierarchy;

static const Hierarchy version_1 = {"/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us",
                                    0};
static const Hierarchy version_2 = {"/sys/fs/cgroup", "cpu.max", "cpu.max", 1};

/* Null if there is no such file. */
static FILE *open_in(const char *folder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return fopen(path, "re");
}

/* The first or second number in a file; not positive if there is none, as for "max". */
static long read_field(const char *folder, const char *name, int field)
{
    FILE *file = open_in(folder, name);
    if (!file)
        return 0;
    char line[64], *rest = fgets(line, sizeof line, file);
    fclose(file);
    long value = 0;
    for (int i = 0; rest && i <= field; i++)
        value = strtol(rest, &rest, 10);
    return value;
}

static int32_t cap_by_quota(int32_t count, const Hierarchy *hierarchy, const char *folder)
{
    long quota = read_field(folder, hierarchy->quota_file, 0);
    if (quota <= 0)
        return count;
    long period = read_field(folder, hierarchy->period_file, hierarchy->period_field);
    return period > 0 ? (int32_t)MIN((uint64_t)count, divide_rounding_up(quota, period)) : count;
}

/* Consumes `group`, a path from the hierarchy's mount. */
static int32_t cap_by_quotas(int32_t count, const char *root, const Hierarchy *hierarchy,
                             char *group)
{
    for (;;) {
        char folder[PATH_MAX - NAME_MAX];
        snprintf(folder, sizeof folder, "%s%s%s", root, hierarchy->mount, group);
        count = cap_by_quota(count, hierarchy, folder);
        char *last_slash = strrchr(group, '/');
        if (!last_slash)
            return count;
        *last_slash = '\0';
    }
}

static bool lists_cpu(char *controllers)
{
    while (controllers)
        if (strcmp(strsep(&controllers, ","), "cpu") == 0)
            return true;
    return false;
}

int32_t cap_by_control_groups(int32_t count, const char *root)
{
    FILE *file = open_in(root, "proc/self/cgroup");
    if (!file)
        return count;
    /* Each line is "number:controllers:path". Version 2 lists no controllers. */
    for (char line[PATH_MAX / 2]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (group && !*controllers)
            count = cap_by_quotas(count, root, &version_2, group);
        else if (group && lists_cpu(controllers))
            count = cap_by_quotas(count, root, &version_1, group);
    }
    fclose(file);
    return count;
}

int32_t count_usable_cpus(void)
{
    cpu_set_t mask[MAX_THREADS / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof mask, mask) != 0)
        return 1;
    return cap_by_control_groups(CPU_COUNT_S(sizeof mask, mask), "");
}
