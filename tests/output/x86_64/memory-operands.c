// flags: -O2 -S -o - --target=x86_64
void sink(void);

// check: indexed:
// check: addl 12(%rdi,%rsi,4),
int indexed(int *items, long index, int more)
{
    return items[index + 3] + more;
}

// check: updated:
// not: movq
// check: addq $5,8(%rdi)
void updated(long *counts)
{
    counts[1] += 5;
}

// The load must happen before the store, which may change it.
// check: ordered:
// check: movl (%rdi),
// check: movl $0,(%rsi)
// not: (%rdi)
// check: ret
int ordered(int *from, int *to, int more)
{
    int loaded = *from;
    *to = 0;
    return loaded + more;
}

// check: one_byte:
// check: testb $4,1(%rdi)
void one_byte(unsigned *flags)
{
    if (*flags & 0x400)
        sink();
}

// A volatile object is accessed once, at its own width.
// check: whole_word:
// check: movl (%rdi),
void whole_word(volatile unsigned *flags)
{
    if (*flags & 0x400)
        sink();
}
