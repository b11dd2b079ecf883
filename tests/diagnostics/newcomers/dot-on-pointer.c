struct node { int value; };

int value_of(struct node *item)
{
    return item.value;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 5:16: error: 'struct node *' is a pointer; did you mean '->'?
// not: dot-on-pointer.c
