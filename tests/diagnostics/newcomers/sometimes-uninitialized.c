int grade(int score)
{
    int result;
    if (score > 50)
        result = 1;
    return result;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 6:12: warning: 'result' may be used before it is given a value [-Wmaybe-uninitialized]
// next: 4:5: note: it has none when this condition is false
// not: sometimes-uninitialized.c
