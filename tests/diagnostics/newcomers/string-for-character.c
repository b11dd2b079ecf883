int main(void)
{
    char letter = "a";
    return letter;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 3:19: warning: a pointer becomes an integer when initializing 'char' with 'char *'; a character is written in single quotes [-Wint-conversion]
// not: string-for-character.c
