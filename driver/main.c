/* The minicc command. */
#include "driver/driver.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Otherwise an output file could become standard error, and receive the warnings. */
static void fill_closed_standard_streams(void)
{
    int descriptor;
    do
        descriptor = open("/dev/null", O_RDONLY);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    close(descriptor);
}

int main(int count, char **arguments)
{
    void *gap = prefer_huge_pages();
    fill_closed_standard_streams();

    /* Leaving by exit keeps the driver alive for the handlers that run then. */
    Driver driver = {.argument_count = count, .arguments = arguments};
    int status = run_driver(&driver);
    free(gap);
    exit(status);
}
