/* Pairs, write-back, and the instructions that each memory order needs. */
// flags: -O2 -S -o - --target=aarch64

// check: pair:
// check: ldp
long pair(long *p) { return p[2] * p[3]; }

// check: separate:
// not: ldp
// check: ret
long separate(volatile long *p) { return p[2] * p[3]; }

// check: acquire:
// check: ldar	w0
int acquire(int *p) { return __atomic_load_n(p, __ATOMIC_ACQUIRE); }

// check: release:
// check: stlrb	wzr
void release(char *p) { __atomic_store_n(p, 0, __ATOMIC_RELEASE); }

// check: relaxed:
// check: ldxr
// check: stxr
long relaxed(long *p) { return __atomic_fetch_add(p, 1, __ATOMIC_RELAXED); }

// check: sequential:
// check: ldaxrh
// check: stlxrh
short sequential(short *p) { return __atomic_exchange_n(p, 1, __ATOMIC_SEQ_CST); }

// check: fences:
// check: dmb	ishld
// next: dmb	ish
void fences(void) { __atomic_thread_fence(__ATOMIC_ACQUIRE), __atomic_thread_fence(__ATOMIC_RELEASE); }

// check: copy_text:
// check: ldrb	w2, [x1], 1
// next: strb	w2, [x0], 1
// next: cbnz
void copy_text(char *to, const char *from) { while ((*to++ = *from++)); }

// Both ways into the loop have loaded a byte, which needs no extension.
// check: count_words:
// not: uxt
// check: .size count_words
void note(void);
void count_words(const char *text)
{
    for (char next = *text; next; next = *++text)
        if (next == ' ')
            note();
}

// Accesses beyond the reach of an offset share the addition of whole pages.
// check: far_members:
// check: add	x0, x0, 397312
// not: add
// not: movk
// check: .size far_members
int far_members(int *p) { return p[100000] ^ p[100007] ^ p[100100]; }

// check: far_after_index:
// not: movk
// check: 2688]
struct Large { int first[100000], second[8]; };
int far_after_index(struct Large *large, long i) { return large->second[i]; }
