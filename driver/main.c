/* The minicc command. */
#include "driver/driver.h"

#include <stdlib.h>

int main(int count, char **arguments)
{
    /* Leaving by exit keeps the driver alive for the handlers that run then. */
    Driver driver = {.argument_count = count, .arguments = arguments};
    exit(run_driver(&driver));
}
