int main(void)
{
    int default = 3;
    return 0;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:9: error: expected a name, but 'default' is a keyword
// not: keyword-as-name.c
