// flags: --target=x86_64 -O2
void use(char *);

void clobbers_frame_pointer(int size)
{
    char buffer[size];
    use(buffer);
    // check: error: 'asm' cannot change the frame pointer
    __asm__("xorl %%ebp,%%ebp" : : : "rbp");
}
