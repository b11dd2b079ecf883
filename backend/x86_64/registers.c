/* The registers' names and numbers. */
#include "backend/x86_64/registers.h"

#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>

static const char *const general_names[][REGISTER_COUNT] = {
    {"al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil", "r8b", "r9b", "r10b", "r11b", "r12b",
     "r13b", "r14b", "r15b"},
    {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di", "r8w", "r9w", "r10w", "r11w", "r12w", "r13w",
     "r14w", "r15w"},
    {"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi", "r8d", "r9d", "r10d", "r11d", "r12d",
     "r13d", "r14d", "r15d"},
    {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13",
     "r14", "r15"},
};

const char *const x86_high_byte_names[] = {"ah", "ch", "dh", "bh"};

const char *x86_general_register_name(PhysicalRegister physical, unsigned size)
{
    return general_names[floor_log2(size)][physical];
}

int x86_find_register(const char *name)
{
    name += *name == '%';
    for (size_t width = 0; width < COUNT_OF(general_names); width++)
        for (int number = 0; number < REGISTER_COUNT; number++)
            if (strcmp(name, general_names[width][number]) == 0)
                return number;
    for (int number = 0; number <= RBX; number++)
        if (strcmp(name, x86_high_byte_names[number]) == 0)
            return number;
    if (starts_with(name, "xmm") || starts_with(name, "ymm") || starts_with(name, "zmm")) {
        char *end;
        unsigned long number = strtoul(name + strlen("xmm"), &end, 10);
        bool is_numbered = !*end && isdigit((unsigned char)end[-1]);
        return is_numbered && number < REGISTER_COUNT ? XMM0 + (int)number : UNKNOWN_REGISTER;
    }
    /* Every asm clobbers the x87 and MMX registers anyway, so these name a spare place. */
    bool is_x87 = strcmp(name, "st") == 0 || starts_with(name, "st(") || starts_with(name, "mm");
    return is_x87 ? ST0 + X87_REGISTER_COUNT : UNKNOWN_REGISTER;
}

unsigned x86_debug_register(PhysicalRegister physical)
{
    static const uint8_t first_eight[] = {0, 2, 1, 3, 7, 6, 4, 5};
    enum { DWARF_XMM0 = 17 }; /* st(0) follows xmm15 there too */
    if (physical >= XMM0)
        return DWARF_XMM0 + physical - XMM0;
    return physical < R8 ? first_eight[physical] : physical;
}
