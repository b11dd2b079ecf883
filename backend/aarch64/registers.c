/* The registers' names and numbers. */
#include "backend/aarch64/registers.h"

#include <ctype.h>
#include <stdlib.h>

static char size_letter(unsigned size)
{
    return "bhsdq"[floor_log2(size)];
}

void print_numbered(Buffer *out, char letter, PhysicalRegister physical)
{
    unsigned number = physical % FIRST_VECTOR_REGISTER;
    buffer_char(out, letter);
    if (number >= 10)
        buffer_char(out, '0' + number / 10);
    buffer_char(out, '0' + number % 10);
}

void print_sized_register(Buffer *out, PhysicalRegister physical, unsigned size)
{
    if (physical == STACK_POINTER)
        buffer_string(out, "sp");
    else if (physical >= V0)
        print_numbered(out, size_letter(size), physical);
    else
        print_numbered(out, size >= DOUBLE_WORD ? 'x' : 'w', physical);
}

void print_arrangement(Buffer *out, PhysicalRegister physical, unsigned size, unsigned lane)
{
    print_numbered(out, 'v', physical);
    buffer_char(out, '.');
    if (size)
        buffer_integer(out, MAX(size, DOUBLE_WORD) / lane);
    buffer_char(out, size_letter(lane));
}

void print_typed_register(Buffer *out, PhysicalRegister physical, Type type)
{
    if (physical >= V0 && is_vector(type))
        print_arrangement(out, physical, type_size(type), lane_size(type));
    else
        print_sized_register(out, physical, lane_size(type));
}

int aarch64_find_register(const char *name)
{
    if (strcmp(name, "fp") == 0)
        return FRAME_POINTER;
    if (strcmp(name, "lr") == 0)
        return LINK_REGISTER;
    if (!name[0] || !isdigit((unsigned char)name[1]))
        return UNKNOWN_REGISTER;
    char *end;
    unsigned long number = strtoul(name + 1, &end, 10);
    if (!*end && strchr("xwr", name[0]) && number < STACK_POINTER)
        return number;
    if (!*end && strchr("vqdshb", name[0]) && number < FIRST_VECTOR_REGISTER)
        return V0 + number;
    return UNKNOWN_REGISTER;
}

unsigned aarch64_debug_register(PhysicalRegister physical)
{
    enum { DWARF_V0 = 64 };
    return physical < V0 ? physical : DWARF_V0 + physical - V0;
}
