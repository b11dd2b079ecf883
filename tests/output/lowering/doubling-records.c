/* Written out, each of these types has 2^40 members. */
// flags: -O2 --emit-ir -o -
#define DOUBLE(kind, ...) kind { __VA_ARGS__ left, right; }
#define TWICE(kind, ...) DOUBLE(kind, DOUBLE(kind, __VA_ARGS__))
#define TEN(kind, ...) TWICE(kind, TWICE(kind, TWICE(kind, TWICE(kind, TWICE(kind, __VA_ARGS__)))))
#define FORTY(kind, ...) TEN(kind, TEN(kind, TEN(kind, TEN(kind, __VA_ARGS__))))

typedef FORTY(union, float) Overlaid;
typedef struct { FORTY(struct, struct {}) nothing; double value; } Padded;

// check: func @pass_union
Overlaid pass_union(Overlaid value) { return value; }

// check: func @pass_struct
Padded pass_struct(Padded value) { return value; }
