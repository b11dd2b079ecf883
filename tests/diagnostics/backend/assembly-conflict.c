// flags: --target=x86_64
void taken_twice(int value)
{
    // check: error: the register for the constraint 'a' is already taken
    __asm__("" : : "a"(value) : "rax");
}
