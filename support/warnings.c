/* The -W options and `#pragma GCC diagnostic`. A warning's own option beats its group's, in
 * whichever order they come. */
#include "support/warnings.h"

#include "support/text.h"

typedef enum Choice { CHOICE_UNSET, CHOICE_NO, CHOICE_YES } Choice;

typedef enum Group {
    GROUP_DEFAULT,
    GROUP_GENTLE,
    GROUP_NAMED,
    GROUP_ALL,
    GROUP_EXTRA,
    GROUP_UNUSED,
    GROUP_FORMAT
} Group;

static const struct {
    const char *name;
    Group group;
} warnings[] = {
#define WARNING(identifier, name, group) {name, GROUP_##group},
#include "support/warnings.def"
#undef WARNING
};

static const struct {
    const char *name;
    uint8_t groups;
} group_options[] = {
    {"all", 1 << GROUP_ALL | 1 << GROUP_UNUSED | 1 << GROUP_FORMAT},
    {"extra", 1 << GROUP_EXTRA},
    {"", 1 << GROUP_EXTRA},
    {"unused", 1 << GROUP_UNUSED},
    {"format", 1 << GROUP_FORMAT},
};

const char *warning_name(Warning warning)
{
    return warnings[warning].name;
}

static Choice choice_of(bool yes)
{
    return yes ? CHOICE_YES : CHOICE_NO;
}

/* Whether `option` is `name`, perhaps with a level as in "format=2". */
static bool option_names(const char *option, const char *name)
{
    size_t length = strlen(name);
    return !strncmp(option, name, length) && (!option[length] || option[length] == '=');
}

static uint8_t groups_named(const char *option)
{
    for (size_t i = 0; i < COUNT_OF(group_options); i++)
        if (option_names(option, group_options[i].name))
            return group_options[i].groups;
    return 0;
}

/* Makes the choices that are set, for the warning or the whole group that `option` names. */
static bool choose(WarningSettings *settings, const char *option, Choice enabled, Choice is_error)
{
    uint8_t groups = groups_named(option);
    bool is_known = false;
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        if (!option_names(option, warnings[warning].name) &&
            !(groups >> warnings[warning].group & 1))
            continue;
        is_known = true;
        if (enabled)
            settings->enabled[warning] = enabled;
        if (is_error)
            settings->is_error[warning] = is_error;
    }
    return is_known;
}

bool apply_warning_option(Diagnostics *diagnostics, const char *option)
{
    WarningSettings *settings = &diagnostics->settings;
    bool on = !skip_prefix(&option, "no-");
    uint8_t groups = groups_named(option);
    if (!strcmp(option, "error"))
        diagnostics->warnings_are_errors = on;
    else if (!strcmp(option, "system-headers"))
        diagnostics->warn_in_system_headers = on;
    else if (!strcmp(option, "fatal-errors"))
        diagnostics->error_limit = on ? 1 : DEFAULT_ERROR_LIMIT;
    else if (skip_prefix(&option, "error=") || skip_prefix(&option, "error-"))
        return choose(settings, option, on ? CHOICE_YES : CHOICE_UNSET, choice_of(on));
    else if (groups)
        settings->groups = on ? settings->groups | groups : settings->groups & ~groups;
    else
        return choose(settings, option, choice_of(on), CHOICE_UNSET);
    return true;
}

bool apply_warning_pragma(Context *context, Location location, const char *action, const char *name)
{
    Diagnostics *diagnostics = &context->diagnostics;
    WarningSettings settings = diagnostics->changes.count
                                   ? vector_last(&diagnostics->changes).settings
                                   : diagnostics->settings;
    skip_prefix(&name, "-W");
    if (!strcmp(action, "push"))
        vector_push(&context->arena, &diagnostics->pushed, settings);
    else if (!strcmp(action, "pop"))
        settings =
            diagnostics->pushed.count ? vector_pop(&diagnostics->pushed) : diagnostics->settings;
    else if (!strcmp(action, "ignored"))
        choose(&settings, name, CHOICE_NO, CHOICE_UNSET);
    else if (!strcmp(action, "warning") || !strcmp(action, "error"))
        choose(&settings, name, CHOICE_YES, choice_of(!strcmp(action, "error")));
    else
        return false;
    vector_push(&context->arena, &diagnostics->changes, (WarningChange){location, settings});
    return true;
}

static const WarningSettings *settings_at(const Context *context, Location location)
{
    const Diagnostics *diagnostics = &context->diagnostics;
    uint32_t low = 0, high = location ? diagnostics->changes.count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (source_precedes(&context->sources, location,
                            diagnostics->changes.items[middle].location))
            high = middle;
        else
            low = middle + 1;
    }
    return low ? &diagnostics->changes.items[low - 1].settings : &diagnostics->settings;
}

/* Whether only a system header is to blame. In `int x = NULL` the user is, although the offending
 * token is written in one. */
static bool is_system_matter(const SourceTable *sources, Warning warning, Location location)
{
    if (warning == WARNING_INT_CONVERSION || warning == WARNING_INCOMPATIBLE_POINTER_TYPES ||
        warning == WARNING_FORMAT)
        location = source_expansion_site(sources, location);
    return warning != WARNING_CPP && source_is_system(sources, location);
}

WarningLevel warning_level(const Context *context, Warning warning, Location location)
{
    const Diagnostics *diagnostics = &context->diagnostics;
    const WarningSettings *settings = settings_at(context, location);
    Group group = warnings[warning].group;
    bool group_is_on = group <= GROUP_GENTLE || settings->groups >> group & 1;
    if (settings->enabled[warning] != CHOICE_YES && (settings->enabled[warning] || !group_is_on))
        return LEVEL_IGNORED;
    if (diagnostics->ignore_warnings)
        return LEVEL_IGNORED;
    if (!diagnostics->warn_in_system_headers &&
        is_system_matter(&context->sources, warning, location))
        return LEVEL_IGNORED;
    if (settings->is_error[warning])
        return settings->is_error[warning] == CHOICE_YES ? LEVEL_ERROR : LEVEL_WARNING;
    return diagnostics->warnings_are_errors && group != GROUP_GENTLE ? LEVEL_ERROR : LEVEL_WARNING;
}

bool warning_is_enabled(const Context *context, Warning warning, Location location)
{
    return warning_level(context, warning, location) != LEVEL_IGNORED;
}
