// flags: --target=x86_64 -O2
void use(char *);

void passes_input_in_frame_pointer(int size)
{
    char buffer[size];
    use(buffer);
    register long input __asm__("rbp") = size;
    // check: error: 'asm' cannot change the frame pointer
    __asm__ volatile("" : : "r"(input));
}
