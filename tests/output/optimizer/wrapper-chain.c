// flags: -O0 -S -o -
// Deep in a chain, a forced call waits for the outermost caller, which still inlines them all.
#define WRAP(name, inner) \
    static inline __attribute__((always_inline)) int name(int x) { return inner(x) + 1; }
#define WRAP4(name, inner) \
    WRAP(name##a, inner) WRAP(name##b, name##a) WRAP(name##c, name##b) WRAP(name, name##c)
#define WRAP16(name, inner) \
    WRAP4(name##d, inner) WRAP4(name##e, name##d) WRAP4(name##f, name##e) WRAP4(name, name##f)
#define WRAP64(name, inner) \
    WRAP16(name##g, inner) WRAP16(name##h, name##g) WRAP16(name##i, name##h) WRAP16(name, name##i)

int core(int);
WRAP64(layer1, core)
WRAP64(layer2, layer1)
WRAP64(layer3, layer2)

// not: layer
// check: outermost:
// not: layer
// check: core
// not: layer
int outermost(int x) { return layer3(x); }
