static int square(int side)
{
    int area = side * side;
    return area;
}

int main(void)
{
    int total = 0, i = 100;
    for (int i = 1; i <= 2; i++) {
        total += square(i + 2);
    }
    return total + i - 125;
}

// gdb: break main
// gdb: continue
// check: main () at stepping.c:9
// gdb: next
// check: for (int i = 1
// gdb: next
// next: total += square(i + 2);
// gdb: step
// next: square (side=3) at stepping.c:3
// gdb: backtrace
// check: #0  square (side=3) at stepping.c:3
// next: #1  main () at stepping.c:11
// gdb: finish
// check: Value returned is $1 = 9
// gdb: print i
// next: = 1
// gdb: break 13
// gdb: continue
// check: main () at stepping.c:13
// gdb: info locals
// check: total = 25
// next: i = 100
// gdb: next
// next: 14	}
