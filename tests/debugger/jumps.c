int main(void)
{
    int round = 0;
    for (;;) {
        if (++round == 3)
            break;
        continue;
    }
    if (round)
        goto out;
out:
    return 0;
}

// gdb: break 6
// gdb: tbreak 7
// gdb: break 10
// gdb: continue
// check: main () at jumps.c:7
// gdb: continue
// check: main () at jumps.c:6
// gdb: print round
// check: = 3
// gdb: continue
// check: main () at jumps.c:10
