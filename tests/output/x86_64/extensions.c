// flags: -O2 -S -o - --target=x86_64 -march=x86-64-v3 -ffp-contract=fast
typedef float Floats __attribute__((vector_size(32)));
void sink(void);

// check: bits:
// check: andn
// check: shlx
unsigned long bits(unsigned long mask, unsigned long value, int count)
{
    return (~mask & value) << count;
}

// check: fused:
// check: vfmadd
// check: vzeroupper
// next: jmp sink
void fused(Floats *sum, Floats *left, Floats *right)
{
    *sum += *left * *right;
    sink();
}

// check: passed:
// not: vzeroupper
// check: ret
Floats passed(Floats value)
{
    return value * value;
}

// A byte with several users is extended by its load.
// check: signed_twice:
// check: movsbl (%rdi),
// not: movsbl
// check: .size signed_twice
int signed_twice(const signed char *from, signed char *to) { return *to = *from; }
