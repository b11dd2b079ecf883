int a = 1 – 2;
// check: 1:11: error: stray '–' (U+2013) in program; did you mean '-'?
char *b = "open;
// check: 3:11: fatal error: missing terminating " character
