// targets: x86_64
// The constraints and modifiers of extended inline assembly.
#include <stdint.h>
#include <stdio.h>

static int global = 3;

static long write_text(const char *text, long length)
{
    long result;
    register long unused __asm__("r10") = 0;
    __asm__ volatile("syscall"
                     : "=a"(result)
                     : "0"(1L), "D"(1L), "S"(text), "d"(length), "r"(unused)
                     : "rcx", "r11", "memory");
    return result;
}

// One statement works in place, one pops an input, and one pushes its output.
static void use_x87(long double value)
{
    long double kept = value * 3, root, logarithm, one;
    __asm__("fsqrt" : "=t"(root) : "0"(value));
    __asm__("fyl2x" : "=t"(logarithm) : "0"(value), "u"(kept) : "st(1)");
    __asm__("fld1" : "=t"(one));
    printf("%Lg %Lg %Lg %Lg\n", kept, root, logarithm, one);
}

// Each of these is too large or too odd for a register, and so takes the memory alternative.
static void use_memory(int count)
{
    struct {
        long words[3];
    } large = {{count, 2, 3}};
    struct {
        char bytes[3];
    } odd = {{4, 5, 6}};
    long double extended = count;
    long first;
    __asm__("incq %0" : "+m,r"(large));
    __asm__("incb %0" : "+g"(odd));
    __asm__("movq %1,%0" : "=r"(first) : "g"(extended));
    printf("%ld %d %lx\n", large.words[0], odd.bytes[0], first);
}

int main(int count, char **arguments)
{
    (void)arguments;
    long written = write_text("direct\n", 7);

    for (int round = 0; round < 9; round++)
        use_x87(16 * count << 2 * round);

    use_memory(count);

    uint64_t low, high;
    __asm__("mulq %3" : "=a"(low), "=d"(high) : "%0"(-3UL * count), "rm"(5UL) : "cc");

    // The sum is written before the last input, which holds the same value, is read.
    int sum = count + 4, same = count + 4;
    __asm__("addl %[step],%[sum]; addl %[same],%[sum]"
            : [sum] "+&r"(sum)
            : [step] "i"(100), [same] "r"(same));

    int early;
    __asm__("movl $1,%0; addl %1,%0; addl %2,%0" : "=&r"(early) : "r"(count), "m"(global));
    __asm__("incl %0" : "+m"(global));

    // Without `&`, the output must still spare the register that addresses the variable.
    int local = count, late;
    __asm__("movl $1,%0; addl %1,%0" : "=r"(late) : "m"(local) : "mm0", "dh", "zmm3");
    early += late - 1 - count;

    unsigned bytes = 0x1234 * count;
    __asm__("xchg{b %b0,%h0| %h0,%b0}" : "+Q"(bytes));

    double root;
    __asm__("sqrtsd %1,%0" : "=x"(root) : "x"(16.0 * count));

    float reinterpreted;
    __asm__("movl %1,%0" : "=r"(reinterpreted) : "n"(0x40400000));

    long kept = count * 77L, label;
    __asm__ volatile("xorl %%ebx,%%ebx; jmp .Lover%=; ud2\n.Lover%=: leaq %c1(%%rbx),%0"
                     : "=r"(label)
                     : "i"(9)
                     : "rbx", "r12", "xmm0");

    printf("%ld %lx %lx %d %d %d %x %g %g %ld %ld\n", written, low, high, sum, early, global, bytes,
           root, reinterpreted, kept, label);
}
