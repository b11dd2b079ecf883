// What `parallel for` refuses in a loop's head, and the jumps that may not cross its edge.

int f(int n, int step, int *a)
{
    int k;
    // check: error: 'parallel for' needs a loop that declares its variable
    parallel for (k = 0; k < n; k++)
        ;
    // check: needs a loop that starts one variable
    parallel for (int i = 0, j = 0; i < n; i++)
        ;
    // check: needs a loop variable that is an integer or a pointer
    parallel for (double x = 0; x < 1; x += 0.1)
        ;
    // check: needs a condition that compares the loop variable with a bound
    parallel for (int i = 0; i * i < n; i++)
        ;
    // check: needs a condition
    parallel for (int i = 0;; i++)
        ;
    // check: needs a step that changes the loop variable by a fixed integer
    parallel for (int i = 1; i < n; i *= 2)
        ;
    // check: needs a step that leads towards the bound
    parallel for (unsigned i = 0; i < n; i--)
        ;
    // check: must not change the loop variable 'i'
    parallel for (int i = 0; i < n; i++)
        i += a[i];
    // check: must not change 'n'
    // check: note: the loop's bound is evaluated only once
    parallel for (int i = 0; i < n; i++)
        n--;
    // check: must not change 'step'
    parallel for (int i = 0; i < n; i += step)
        step++;
    struct { int length, used, limits[2]; } list = {n};
    // check: must not change 'list.length'
    parallel for (int i = 0; i < list.length; i++)
        list.length--;
    // not: error
    parallel for (int i = 0; i < list.length; i++)
        list.used++;
    // check: must not change 'list.limits[...]'
    parallel for (int i = 0; i < list.limits[1]; i++)
        list.limits[1]--;
    // check: 'break' cannot leave 'parallel for'
    // check: 'return' cannot leave
    // check: 'goto' cannot leave
    parallel for (int i = 0; i < n; i++) {
        if (a[i] == 0)
            break;
        if (a[i] == 1)
            return i;
        if (a[i] == 2)
            goto after;
    inside:;
    }
after:
    // check: error:
    // next: goto inside;
    goto inside;
}
