// flags: --target=x86_64
void flag_output(int *result)
{
    // check: error: cannot satisfy the 'asm' constraint '@ccz'
    __asm__("" : "=@ccz"(*result));
}
