int is_five(int x)
{
    if (x = 5)
        return 1;
    return 0;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 3:11: warning: an assignment is used as a condition; did you mean '=='? [-Wparentheses]
// next: 3:9: note: if it is meant, put parentheses around it
// not: assignment-as-condition.c
