int is_yes(const char *answer)
{
    return answer == "yes";
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 3:19: warning: this compares the address of a string literal, not its text; use strcmp [-Waddress]
// not: string-comparison.c
