/* The minicc command. */
#include "driver/driver.h"

#include <stdlib.h>

int main(int count, char **arguments)
{
    void *gap = prefer_huge_pages();

    /* Leaving by exit keeps the driver alive for the handlers that run then. */
    Driver driver = {.argument_count = count, .arguments = arguments};
    int status = run_driver(&driver);
    free(gap);
    exit(status);
}
