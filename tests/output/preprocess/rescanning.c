// flags: -E -P
#define self self + 1
#define ping pong(1)
#define pong(x) ping x
#define id(x) x
#define call id
#define twice(f, x) f(f(x))
#define open id(
#define tail(a) a * next
#define next(a) tail(a)
#define nothing
#define defer(f) f nothing
#define seven() 7
A self id(self) id(id(self))
// check: A self + 1 self + 1 self + 1
B ping
// next: B ping 1
C call(2) call + 3 twice(id, 4)
// next: C 2 id + 3 4
D open 5)
// next: D 5
E tail(2)(9)
// next: E 2 * 9 * next
F defer(seven)() id(defer(seven)())
// next: F seven () 7
G id
(6) id((a, b))
// next: G 6 (a, b)
H id(
#ifdef id
    inside
#endif
)
// next: H inside
