// flags: -O2 --emit-ir -o - --target=x86_64
// The aggregates that stand for bytes on the stack must print as IR that can be read back.
typedef int Wide __attribute__((vector_size(64)));
void take_list(__builtin_va_list);

// not: member_align 0
// check: ret
void receive(Wide wide, ...)
{
    __builtin_va_list list;
    __builtin_va_start(list, wide);
    take_list(list);
}
