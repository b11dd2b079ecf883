// flags: -E -P
#define SIZE 8
#define LOAD(n) mov x##n, #SIZE
# a comment that isn't a directive
    movq $SIZE, %rax
    LOAD(1)
__ASSEMBLER__
// check: # a comment that isn't a directive
// next: movq $8, %rax
// next: mov x1, #8
// next: 1
