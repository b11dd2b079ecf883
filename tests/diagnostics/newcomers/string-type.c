int main(void)
{
    string name = "Ada";
    return name[0];
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:5: error: unknown type name 'string'; a string in C is an array of 'char', or a 'char *'
// not: string-type.c
