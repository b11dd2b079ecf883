// flags: --target=x86_64
void misuse(int value)
{
    // check: :5:5: error: cannot satisfy the 'asm' constraint 'i'
    __asm__("int %0" : : "i"(value));
}
