/* The list of targets. */
#include "backend/aarch64/target.h"
#include "backend/backend.h"
#include "backend/machine.h"
#include "backend/x86_64/target.h"

#include <sys/utsname.h>

static const Target *const targets[] = {&x86_64_target, &aarch64_target};

bool find_target(Target *target, const char *name)
{
    struct utsname host;
    if (!name)
        name = uname(&host) == 0 ? host.machine : "";
    for (size_t index = 0; index < COUNT_OF(targets); index++) {
        const Toolchain *toolchain = &targets[index]->toolchain;
        if (strcmp(name, toolchain->triple) == 0 || strcmp(name, toolchain->architecture) == 0) {
            *target = *targets[index];
            return true;
        }
    }
    return false;
}

const char *target_triple(unsigned index)
{
    return index < COUNT_OF(targets) ? targets[index]->toolchain.triple : NULL;
}

bool set_architecture(Target *target, const char *name)
{
    return target->machine->set_architecture(target, name);
}

bool set_machine_option(Target *target, const char *name)
{
    return target->machine->set_option(target, name);
}
