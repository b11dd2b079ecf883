// status: 0
int pasted =　1;
// check: 2:4: warning: treating U+00A0 as a space
// not: warning
