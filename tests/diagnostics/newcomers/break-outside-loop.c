int main(int count, char **words)
{
    if (count < 2)
        break;
    return !words;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:9: error: 'break' is not inside a loop or 'switch'
// not: break-outside-loop.c
