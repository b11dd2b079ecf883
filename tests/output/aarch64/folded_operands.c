/* Shifts, extensions, products, bit fields and conditions fold into single instructions. */
// flags: -O2 -S -o - --target=aarch64

// check: shifted:
// check: add	x0, x0, w1, sxtw 3
long shifted(long a, int b) { return a + 8L * b; }

// check: product:
// check: smaddl	x0, w1, w2, x0
long product(long a, int b, int c) { return a + (long)b * c; }

// check: indexed:
// check: ldrsh	x0, [x0, w1, uxtw 1]
// next: ret
long indexed(short *p, unsigned i) { return p[i]; }

// check: field:
// check: ubfx	w0, w0, 5, 3
unsigned field(unsigned x) { return x >> 5 & 7; }

// check: insert:
// check: bfi	w0, w1, 4, 4
unsigned insert(unsigned x, unsigned y) { return (x & ~0xf0) | (y << 4 & 0xf0); }

// check: both:
// check: ccmp
// next: csel
int both(int a, int b, int c) { return (a < b) & (c == 3) ? a : c; }

void call(void);

// check: bit:
// not: and
// check: w0, 6, .L
void bit(int x) { if (x & 64) call(); }

// check: mask:
// check: mov	x0, 71777214294589695
// next: ret
long mask(void) { return 0x00ff00ff00ff00ff; }
