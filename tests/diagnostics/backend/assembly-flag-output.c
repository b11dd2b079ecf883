// flags: --target=x86_64
void flag_output(int *result, double *real)
{
    // check: error: this target has no condition 'eq'
    __asm__("" : "=@cceq"(*result));
    // check: error: an output from the flags must be an integer
    __asm__("" : "=@ccz"(*real));
}
