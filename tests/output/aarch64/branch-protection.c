// flags: -O2 -S -o - --target=aarch64 -mbranch-protection=standard
int other(int);

// A leaf never stores its return address.
// check: leaf:
// check: bti
// not: paciasp
// check: ret
int leaf(int number)
{
    return number + 1;
}

// check: caller:
// check: bti
// next: paciasp
// next: .cfi_negate_ra_state
// check: autiasp
// next: .cfi_negate_ra_state
// next: ret
int caller(int number)
{
    return other(number) + 1;
}

// check: .note.gnu.property
// check: 0xc0000000,4,3,0
