/* A stack machine with tagged values, running a prime count and a recursive function. */
#include <stdio.h>
#include <stdlib.h>

typedef enum {
    PUSH,
    LOAD,
    STORE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    REMAINDER,
    LESS,
    EQUAL,
    JUMP,
    JUMP_IF_NOT,
    CALL,
    RETURN,
    TO_REAL,
    PRINT,
    HALT
} Operation;

typedef struct {
    Operation operation;
    int argument;
} Instruction;

typedef struct {
    enum { INTEGER, REAL } tag;
    union {
        long integer;
        double real;
    };
} Value;

typedef struct {
    const Instruction *resume;
    Value *base;
} Frame;

static double as_real(const Value *value)
{
    return value->tag == REAL ? value->real : (double)value->integer;
}

#define ARITHMETIC(operator)                                     \
    top--;                                                       \
    if (top[-1].tag == INTEGER && top->tag == INTEGER) {         \
        top[-1].integer = top[-1].integer operator top->integer; \
    } else {                                                     \
        top[-1].real = as_real(top - 1) operator as_real(top);   \
        top[-1].tag = REAL;                                      \
    }

static long execute(const Instruction *code)
{
    static Value stack[1024];
    Frame frames[256], *frame = frames;
    Value *base = stack, *top = stack + 8;
    long steps = 0;
    for (const Instruction *next = code;; steps++) {
        Instruction current = *next++;
        switch (current.operation) {
        case PUSH: *top++ = (Value){.tag = INTEGER, .integer = current.argument}; break;
        case LOAD: *top++ = base[current.argument]; break;
        case STORE: base[current.argument] = *--top; break;
        case ADD: ARITHMETIC(+) break;
        case SUBTRACT: ARITHMETIC(-) break;
        case MULTIPLY: ARITHMETIC(*) break;
        case LESS: ARITHMETIC(<) break;
        case EQUAL: ARITHMETIC(==) break;
        case REMAINDER:
            if ((--top)->integer == 0)
                abort();
            top[-1].integer %= top->integer;
            break;
        case JUMP: next = code + current.argument; break;
        case JUMP_IF_NOT:
            if (!(--top)->integer)
                next = code + current.argument;
            break;
        case CALL:
            *frame++ = (Frame){next, base};
            base = top - 1;
            next = code + current.argument;
            break;
        case RETURN:
            *base = top[-1];
            top = base + 1;
            next = (--frame)->resume;
            base = frame->base;
            break;
        case TO_REAL: top[-1] = (Value){.tag = REAL, .real = as_real(top - 1)}; break;
        case PRINT: printf("%.1f\n", as_real(--top)); break;
        case HALT: return steps;
        }
    }
}

int main(void)
{
    static const Instruction primes[] = {
        {PUSH, 2},      {STORE, 0},        {PUSH, 0},         {STORE, 2}, {LOAD, 0},
        {PUSH, 250000}, {LESS, 0},         {JUMP_IF_NOT, 36}, {PUSH, 2},  {STORE, 1},
        {LOAD, 1},      {LOAD, 1},         {MULTIPLY, 0},     {LOAD, 0},  {PUSH, 1},
        {ADD, 0},       {LESS, 0},         {JUMP_IF_NOT, 27}, {LOAD, 0},  {LOAD, 1},
        {REMAINDER, 0}, {JUMP_IF_NOT, 31}, {LOAD, 1},         {PUSH, 1},  {ADD, 0},
        {STORE, 1},     {JUMP, 10},        {LOAD, 2},         {PUSH, 1},  {ADD, 0},
        {STORE, 2},     {LOAD, 0},         {PUSH, 1},         {ADD, 0},   {STORE, 0},
        {JUMP, 4},      {LOAD, 2},         {PRINT, 0},        {HALT, 0}};
    static const Instruction fibonacci[] = {
        {PUSH, 31}, {CALL, 4},         {PRINT, 0}, {HALT, 0},    {LOAD, 0},   {PUSH, 2},
        {LESS, 0},  {JUMP_IF_NOT, 11}, {LOAD, 0},  {TO_REAL, 0}, {RETURN, 0}, {LOAD, 0},
        {PUSH, 1},  {SUBTRACT, 0},     {CALL, 4},  {LOAD, 0},    {PUSH, 2},   {SUBTRACT, 0},
        {CALL, 4},  {ADD, 0},          {RETURN, 0}};
    printf("%ld steps\n", execute(primes));
    printf("%ld steps\n", execute(fibonacci));
    return 0;
}
