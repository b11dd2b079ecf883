// A parenthesis in a pragma does not end the macro call around it, and parsing goes on after it.
// flags: -fopenmp -fno-diagnostics-show-caret
#define SECOND(first, second) second
void run(void)
{
    SECOND(0
#pragma omp barrier ), 1);
    , 2);
    int value = undeclared;
}
// not: error
// check: pragma-in-argument.c:9:17: error
