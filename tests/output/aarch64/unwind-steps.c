// flags: -O2 -S -o - --target=aarch64
// A profiler may interrupt between the two instructions that move the stack pointer.

// check: sp, sp, 8192
// next: .cfi_def_cfa_offset 8192
// next: sp, sp, 16
// next: .cfi_def_cfa_offset 8208
// check: sp, sp, 8192
// next: .cfi_def_cfa_offset 16
// next: sp, sp, 16
// next: .cfi_def_cfa_offset 0
int large(int index)
{
    volatile char bytes[8208];
    return bytes[index];
}
