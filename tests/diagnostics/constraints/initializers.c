/* Each initializer breaks one rule. */
int variable, function(void);
_Thread_local int per_thread;
struct Pair { int a, b; };
struct Tail { int count; int rest[]; };

int from_variable = variable;
int from_call = function();
int *from_thread = &per_thread;
char from_address = (char)(long)&variable;
int divided = 1 / 0;
int beyond[2] = {[2] = 1};
int backwards[4] = {[3 ... 1] = 1};
int as_record[2] = {.a = 1};
struct Pair as_array = {[0] = 1};
struct Pair unknown = {.c = 1};
struct Pair unbraced = 1;
int unbraced_array[2] = 1;
int from_string[] = "abc";
int scalar = {.a = 1};
struct Tail tails[1] = {{1, {2}}};

void locals(int n)
{
    static int *from_local = &n;
    int varying[n] = {1};
    struct Tail tail = {1, {2}};
    (int[n]){1};
}

// flags: -fmax-errors=0 -fno-diagnostics-show-caret
// check: 7:21: error: this initializer is not constant, as that of a global, static or constexpr object must be
// next: 8:17: error: this initializer is not constant, as that of a global, static or constexpr object must be
// next: 9:20: error: this initializer is not constant, as that of a global, static or constexpr object must be
// next: 10:21: error: this initializer is not constant, as that of a global, static or constexpr object must be
// next: 11:17: warning: division by zero [-Wdiv-by-zero]
// next: 11:17: error: this initializer is not constant, as that of a global, static or constexpr object must be
// next: 12:19: error: this index is outside the array, which has type 'int[2]'
// next: 13:28: error: the range of indices is empty
// next: 14:22: error: 'int[2]' has no members to designate
// next: 15:25: error: 'struct Pair' has no elements to designate
// next: 16:25: error: 'struct Pair' has no member named 'c'
// next: 17:24: error: incompatible types when initializing 'struct Pair' with 'int'
// next: 18:25: error: an array must be initialized with a list in braces
// next: 19:21: error: this string cannot initialize an array of 'int'
// next: 20:20: error: 'int' has no parts to designate
// next: 21:29: error: a flexible array member can be initialized only at the end of a static object
// next: 25:30: error: this initializer is not constant, as that of a global, static or constexpr object must be
// next: 26:22: error: an array whose size is not a constant cannot be initialized, except with '{}'
// next: 27:28: error: a flexible array member can be initialized only at the end of a static object
// next: 28:5: error: a compound literal cannot have a variable size
// not: initializers.c
