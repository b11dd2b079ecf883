double mean(double a, b)
{
    return (a + b) / 2;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 1:23: error: expected a type before 'b'; each parameter needs a type of its own
// not: parameter-without-type.c
