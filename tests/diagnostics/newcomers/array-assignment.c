int main(void)
{
    char name[20];
    name = "Ada";
    return name[0];
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:5: error: cannot assign to an array (of type 'char[20]'); copy a string with strcpy
// not: array-assignment.c
