// flags: --target=x86_64
void unknown_clobber(void)
{
    // check: error: unknown register name 'r99' in 'asm'
    __asm__("" : : : "r99");
}
