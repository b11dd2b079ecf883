struct triple { long a, b, c; } triple;

void misuse(int number)
{
    __asm__("" : : "r"(triple));
    // check: error: this operand does not fit in a register
    __asm__("%[wrong]" : : [right] "r"(number));
    // check: error: no operand of this asm is named 'wrong'
}
