// flags: -O2 -S -o - --target=x86_64
typedef float Floats __attribute__((vector_size(16)));
typedef short Shorts __attribute__((vector_size(16)));

// check: from_scalars:
// not: pand
// check: punpcklqdq
// not: pand
// check: ret
Floats from_scalars(float a, float b, float c, float d)
{
    return (Floats){a, b, c, d};
}

// check: from_lanes:
// next: .cfi_startproc
// next: pshufd $177
// next: ret
Floats from_lanes(Floats v)
{
    return (Floats){v[1], v[0], v[3], v[2]};
}

// check: from_memory:
// next: .cfi_startproc
// next: movups 8(%rdi),%xmm0
// next: ret
Floats from_memory(const float *p)
{
    return (Floats){p[2], p[3], p[4], p[5]};
}

// check: across_a_store:
// not: movups
// check: ret
Floats across_a_store(const float *p, float *q)
{
    Floats v = {p[0], p[1]};
    *q = 0;
    v[2] = p[2];
    v[3] = p[3];
    return v;
}

// check: one_lane:
// next: .cfi_startproc
// next: pinsrw $5
// next: ret
Shorts one_lane(Shorts v, short x)
{
    v[5] = x;
    return v;
}
