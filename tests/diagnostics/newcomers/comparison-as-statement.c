int reset(int x)
{
    x == 0;
    return x;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 3:7: warning: this value is not used; did you mean '=' to assign? [-Wunused-value]
// not: comparison-as-statement.c
