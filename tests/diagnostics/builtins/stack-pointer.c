void misuse(char *stack)
{
    register char *moved __asm__("sp");
    moved = stack;
    // check: error: assigning to the stack pointer is not supported
    register char *started __asm__("sp") = stack;
    // check: error: 'started' is the stack pointer, so it cannot be initialized
    register double real __asm__("sp");
    // check: error: the stack pointer cannot have the type 'double'
}
