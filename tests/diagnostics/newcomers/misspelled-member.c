struct box { int width, height; };

int area(struct box *box)
{
    return box->width * box->heigth;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 5:30: error: 'struct box' has no member named 'heigth'; did you mean 'height'?
// not: misspelled-member.c
