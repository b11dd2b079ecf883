int main(void)
{
    int scores[3] = {1, 2, 3};
    return scores[3];
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 4:19: warning: index 3 is outside the array, whose indices are 0 to 2 [-Warray-bounds]
// next: 3:9: note: 'scores' is declared here
// not: index-past-end.c
