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

// The dispatch that all cases jump to stays inside one fetch line.
// check: switched:
// check: .p2align 6
// next: :
// not: :
// check: jmp *
int switched(const unsigned char *code, char *text)
{
    for (int steps = 0;; steps++)
        switch (*code++) {
        case 0: text += work(text); break;
        case 1: text[0] = 1; break;
        case 2: text[1] += 2; break;
        case 3: code += *text; break;
        case 4: text--; break;
        case 5: work(0); break;
        case 6: return steps;
        }
}

// check: .note.GNU-stack,""
