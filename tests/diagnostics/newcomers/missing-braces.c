int main(int count, char **words)
{
    if (!words[1])
        count = 1;
        count *= 2;
    return count;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 5:9: warning: this is indented like part of the 'if' above, but is not; add braces [-Wmisleading-indentation]
// not: missing-braces.c
