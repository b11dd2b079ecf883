/* Small structs go from argument registers to result registers without touching the stack. */
// flags: -O2 -S -o - --target=x86_64
// check: add:
// not: rsp
// not: rax
// check: skip:
// not: rsp
// check: GNU-stack
typedef struct { float x, y, z; } Point;
typedef struct { char *start; long length; } Slice;

Point add(Point a, Point b) { return (Point){a.x + b.x, a.y + b.y, a.z + b.z}; }
Slice skip(Slice text) { return (Slice){text.start + 1, text.length - 1}; }
