// flags: -O2 -S -o - --target=x86_64
_Noreturn void fail(void);
int work(char *);

// The early exit skips the prologue.
// check: wrapped:
// not: %rsp
// not: push
// check: j
int wrapped(int *cache)
{
    if (*cache)
        return *cache;
    return *cache = work(0);
}

// check: cold_last:
// check: ret
// check: call fail
int cold_last(int value)
{
    if (value > 100)
        fail();
    return value * 3;
}

// check: shared_slots:
// check: subq $1016,%rsp
void shared_slots(void)
{
    {
        char first[1000];
        work(first);
    }
    {
        char second[1008];
        work(second);
    }
}

// Each handler has its own dispatch.
// check: threaded:
// check: jmp *
// check: jmp *
// check: jmp *
int threaded(const unsigned char *code)
{
    static void *const handlers[] = {&&add, &&twice, &&done};
    int value = 0;
    goto *handlers[*code++];
add:
    value += 7;
    goto *handlers[*code++];
twice:
    value *= value;
    goto *handlers[*code++];
done:
    return value;
}

// check: .note.GNU-stack,""
