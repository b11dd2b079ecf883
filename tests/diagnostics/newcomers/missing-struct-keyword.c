struct node { int value; };

int value_of(node *item)
{
    return item->value;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:14: error: unknown type name 'node'; did you mean 'struct node'?
// not: missing-struct-keyword.c
