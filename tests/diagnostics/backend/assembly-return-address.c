// flags: --target=aarch64 -O2
// The return address is found through the frame pointer.
void *clobbers_frame_pointer_later(void)
{
    void *caller = __builtin_return_address(0);
    // check: error: 'asm' cannot change the frame pointer
    __asm__ volatile("mov x29, 0" : : : "x29");
    return caller;
}
