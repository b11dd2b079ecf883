// flags: -O2 -S -o - --target=aarch64
// A label in an asm is no directive of unknown size, so the branches across it stay short.
void use(int);

// check: loop:
// not: .+8
// check: .size loop
void loop(int count)
{
    while (count--) {
        __asm__ goto("cbz %w0, %l1" : : "r"(count) : : skip);
        use(count);
    skip:;
    }
}
