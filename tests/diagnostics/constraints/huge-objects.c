char zeros[1ul << 32] = {0};
char first[1ul << 40] = {1};
char last[1ul << 40] = {[(1ul << 40) - 1] = 1};
const char constant[1ul << 31];

// flags: -fno-diagnostics-show-caret
// not: error
// check: 2:6: error: an object of 2 GiB or more must be writable and start as zeros
// next: 3:6: error: an object of 2 GiB
// next: 4:12: error: an object of 2 GiB
