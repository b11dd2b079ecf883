int run(const char *command)
{
    switch (command) {
    case "quit": return 0;
    }
    return 1;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:13: error: 'switch' needs an integer, but this has type 'const char *'; compare strings with strcmp
// not: switch-on-string.c
