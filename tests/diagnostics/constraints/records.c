/* Each line breaks one rule about structs, unions and enums. */
struct Once { int a; }; struct Once { int b; };
union Once *other_kind;
struct Twice { int a; struct { int a; }; };
struct Itself { struct Itself inner; };
struct Wide { int a : 33; };
struct Zero { int a : 0; };
struct Floating { float a : 3; };
struct Early { int a[]; int b; };
struct Method { int f(void); };
struct Stored { static int a; };
struct Huge { char a[1L << 62], b[1L << 62]; };
void varying(int n) { struct { int a[n]; } s; }
enum { REPEATED, REPEATED };
enum { FRACTION = 1.5 };
enum Floats : float { HALF };
enum Byte : unsigned char { LAST = 255, BEYOND };

// flags: -fmax-errors=0 -fno-diagnostics-show-caret
// check: 2:32: error: redefinition of 'struct Once'
// next: 2:8: note: the first definition is here
// next: 3:7: error: this does not match the earlier declaration of 'struct Once'
// next: 2:32: note: it is declared here
// next: 4:36: error: duplicate member 'a'
// next: 4:20: note: the other is here
// next: 5:31: error: 'struct Itself' cannot contain itself; make member 'inner' a pointer
// next: 6:23: error: the width of this bit-field must be from 1 to 32
// next: 7:23: error: the width of this bit-field must be from 1 to 32
// next: 8:25: error: a bit-field cannot have the type 'float'
// next: 9:20: error: array 'a' needs a size: only the last of a struct's several members can be without one
// next: 10:21: error: member 'f' cannot be a function; declare a pointer to one
// next: 11:17: error: a member cannot have a storage class or a function specifier
// next: 12:8: error: 'struct Huge' is too large
// next: 13:36: error: a variable-length array in a struct or union is not supported
// next: 14:18: error: redefinition of 'REPEATED'
// next: 14:8: note: the first declaration is here
// next: 15:19: error: the value of an enumerator must be an integer, but this has type 'double'
// next: 16:15: error: an enum cannot have the type 'float'
// next: 17:41: error: the value of 'BEYOND' is out of range for its enum
// not: records.c
