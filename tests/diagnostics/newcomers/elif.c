int sign(int x)
{
    if (x < 0) {
        return -1;
    } elif (x > 0) {
        return 1;
    }
    return 0;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 5:7: warning: implicit declaration of function 'elif'; write 'else if' [-Wimplicit-function-declaration]
// next: 5:20: error: expected ';' before '{'
// not: elif.c
