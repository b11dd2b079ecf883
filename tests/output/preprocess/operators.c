// flags: -E -P
#define text(x) #x
#define value_text(x) text(x)
#define join(a, b) a##b
#define three(a, b, c) a##b##c
#define one 1
#define hashes # ## #
#define minus -
A text(one) value_text(one) text(  a  +	b  ) text() text("q\n" '"')
// check: A "one" "1" "a + b" "" "\"q\\n\" '\"'"
B join(o, ne) join(one, one) join(<, <=) join(1e, +) join(L, "w") join(a b, c d)
// next: B 1 oneone <<= 1e+ L"w" a bc d
C three(, , ) three(x, , z) three(, y, ) value_text(hashes)
// next: C xz y "##"
D -minus minus>join(x, )y value_text(-minus) text(<:%>)
// next: D - - - >x y "--" "<:%>"
