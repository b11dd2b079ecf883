double fraction(double x)
{
    return x % 1;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:14: error: invalid operands to '%' ('double' and 'int'); use fmod for floating-point numbers
// not: remainder-of-double.c
