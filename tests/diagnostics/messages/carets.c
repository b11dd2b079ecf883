// flags: -E
#define JOIN(a, b) a##b
	"日本é"	JOIN(+, /)
// check: carets.c:3:18: error
// next:     3 |         "日本é" JOIN(+, /)
// next:       |                      ^
