// flags: -O2 -S -o - --emit-ir
// What other threads and devices can see stays as the source has it.
#include <stdatomic.h>

int data, table[100];
atomic_int flag;
volatile char port[2];

// check: func @acquire
// check: load i32 @data
// check: atomic_load
// check: load i32 @data
int acquire(void)
{
    int before = data;
    while (!atomic_load_explicit(&flag, memory_order_acquire))
        continue;
    return before + data;
}

// check: func @release
// check: load i32 @table
// next: store @data, i32 1
// next: atomic_store
// next: store @data, i32 2
int release(int wanted)
{
    int early = table[0];
    data = 1;
    atomic_store_explicit(&flag, 1, memory_order_release);
    data = 2;
    return wanted ? early / wanted : 0;
}

// check: func @devices
// check: store volatile @port, i8 1
// check: store volatile @port, i8 1
// check: i8 2
// next: load volatile i8
// check: load volatile i8
int devices(void)
{
    port[0] = 1;
    port[0] = 1;
    port[1] = 2;
    return (unsigned char)port[0] | (unsigned char)port[1] << 8;
}
