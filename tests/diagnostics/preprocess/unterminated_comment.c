// check: 2:8: fatal error: unterminated comment
int x; /* never closed
