// flags: -O2 -Rpass=inline -Rpass-missed=inline
// status: 0
static inline void add(float *restrict to, const float *restrict from, int count)
{
    for (int i = 0; i < count; i++)
        to[i] += from[i];
}

float first[100], second[100];

// check: 'add' inlined into 'known_apart'
void known_apart(int count)
{
    add(first, second, count);
}

// check: 'add' not inlined: its loops rely on restrict
void unknown(float *to, const float *from, int count)
{
    add(to, from, count);
}
