#include <stdio.h>

extern int line_count;

void log(const char *text)
{
    printf("%d: %s\n", ++line_count, text);
}

int round(int *scores)
{
    return scores[0] += scores[1];
}
