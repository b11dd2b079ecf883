void missing_operand(int value)
{
    // check: :4:5: error: invalid operand '%1' in 'asm'
    __asm__("%1" : : "r"(value));
}
