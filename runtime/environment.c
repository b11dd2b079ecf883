/* Reading the OMP_* variables. As the specification asks, case and blanks do not matter. */
#include "runtime/environment.h"

#include "runtime/cpus.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Spinning pays when it is a few times as long as falling asleep and being woken. */
enum { DEFAULT_SPIN_NANOSECONDS = 200000, ACTIVE_SPIN_NANOSECONDS = 100000000 };
enum { LEAST_STACK_SIZE = 1 << 17 };

Environment environment;

static const char *skip_blanks(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

/* The `take` functions move `*text` past what they accept, and past the blanks after it. */
static bool take(const char **text, const char *word)
{
    if (strncasecmp(*text, word, strlen(word)) != 0)
        return false;
    *text = skip_blanks(*text + strlen(word));
    return true;
}

static bool take_number(const char **text, int32_t least, int32_t *number)
{
    char *end;
    long value = strtol(*text, &end, 10);
    if (end == *text || value < least || value > INT32_MAX)
        return false;
    *number = value;
    *text = skip_blanks(end);
    return true;
}

static bool take_boolean(const char **text, bool *value)
{
    *value = take(text, "true");
    return *value || take(text, "false");
}

static bool take_thread_counts(const char **text, Environment *result)
{
    int level = 0;
    do {
        if (level == MAX_LISTED_LEVELS || !take_number(text, 1, &result->thread_counts[level++]))
            return false;
    } while (take(text, ","));
    result->settings.thread_count = result->thread_counts[0];
    if (level > 1)
        result->settings.max_active_levels = MAX_ACTIVE_LEVELS;
    return true;
}

static bool take_schedule(const char **text, Environment *result)
{
    static const char *const names[] = {
        [SCHEDULE_STATIC] = "static",
        [SCHEDULE_DYNAMIC] = "dynamic",
        [SCHEDULE_GUIDED] = "guided",
        [SCHEDULE_AUTO] = "auto",
    };
    Settings *settings = &result->settings;
    settings->is_monotonic = take(text, "monotonic");
    if ((settings->is_monotonic || take(text, "nonmonotonic")) && !take(text, ":"))
        return false;
    for (Schedule schedule = SCHEDULE_STATIC; schedule <= SCHEDULE_AUTO; schedule++) {
        if (take(text, names[schedule])) {
            settings->schedule = schedule;
            settings->chunk = schedule != SCHEDULE_STATIC;
            return !take(text, ",") || take_number(text, 1, &settings->chunk);
        }
    }
    return false;
}

static bool take_dynamic(const char **text, Environment *result)
{
    return take_boolean(text, &result->settings.is_dynamic);
}

static bool take_nested(const char **text, Environment *result)
{
    bool is_nested;
    bool is_valid = take_boolean(text, &is_nested);
    result->settings.max_active_levels = is_nested ? MAX_ACTIVE_LEVELS : 1;
    return is_valid;
}

static bool take_max_active_levels(const char **text, Environment *result)
{
    int32_t levels;
    if (!take_number(text, 0, &levels))
        return false;
    result->settings.max_active_levels = MIN(levels, MAX_ACTIVE_LEVELS);
    return true;
}

static bool take_thread_limit(const char **text, Environment *result)
{
    return take_number(text, 1, &result->thread_limit);
}

static bool take_max_task_priority(const char **text, Environment *result)
{
    return take_number(text, 0, &result->max_task_priority);
}

static bool take_stack_size(const char **text, Environment *result)
{
    int32_t number;
    if (!take_number(text, 1, &number))
        return false;
    unsigned shift = take(text, "b") ? 0 : take(text, "m") ? 20 : take(text, "g") ? 30 : 10;
    if (shift == 10)
        take(text, "k");
    result->stack_size = MAX((size_t)number << shift, (size_t)LEAST_STACK_SIZE);
    return true;
}

static bool take_wait_policy(const char **text, Environment *result)
{
    bool is_active = take(text, "active");
    result->spin_nanoseconds = is_active ? ACTIVE_SPIN_NANOSECONDS : 0;
    return is_active || take(text, "passive");
}

static bool take_cancellation(const char **text, Environment *result)
{
    return take_boolean(text, &result->allows_cancellation);
}

/* Where two variables set one thing, the later row wins. */
static const struct Variable {
    const char *name;
    bool (*take_value)(const char **text, Environment *result);
    const char *expected;
} variables[] = {
    {"OMP_NUM_THREADS", take_thread_counts, "positive numbers, separated by commas"},
    {"OMP_SCHEDULE", take_schedule, "static, dynamic, guided or auto, and perhaps a chunk size"},
    {"OMP_DYNAMIC", take_dynamic, "true or false"},
    {"OMP_NESTED", take_nested, "true or false"},
    {"OMP_MAX_ACTIVE_LEVELS", take_max_active_levels, "a number"},
    {"OMP_THREAD_LIMIT", take_thread_limit, "a positive number"},
    {"OMP_MAX_TASK_PRIORITY", take_max_task_priority, "a number"},
    {"OMP_STACKSIZE", take_stack_size, "a size such as 64M"},
    {"OMP_WAIT_POLICY", take_wait_policy, "active or passive"},
    {"OMP_CANCELLATION", take_cancellation, "true or false"},
};

static void read_variable(const struct Variable *variable)
{
    const char *value = getenv(variable->name);
    if (!value)
        return;
    Environment result = environment;
    const char *rest = skip_blanks(value);
    if (variable->take_value(&rest, &result) && !*rest)
        environment = result;
    else
        fprintf(stderr, "minicc runtime: warning: ignoring %s=\"%s\": expected %s\n",
                variable->name, value, variable->expected);
}

void read_environment(void)
{
    int32_t cpu_count = count_usable_cpus();
    environment = (Environment){
        .settings = {.thread_count = cpu_count,
                     .schedule = SCHEDULE_DYNAMIC,
                     .chunk = 1,
                     .max_active_levels = 1},
        .cpu_count = cpu_count,
        .thread_limit = INT32_MAX,
        .spin_nanoseconds = DEFAULT_SPIN_NANOSECONDS,
    };
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
        read_variable(&variables[i]);
}
