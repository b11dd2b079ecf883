/* Prints how many of 64 CPUs the control groups under the folder argv[1] allow. */
#include "runtime/cpus.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    printf("%d", cap_by_control_groups(64, argv[1]));
}
