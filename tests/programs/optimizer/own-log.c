/* Functions that only share their names with those of <math.h>. */
// flags: -w inputs/own-log.c
#include <stdio.h>

int line_count;
void log(const char *text);
int round(int *scores);

int main(void)
{
    char text[] = "first";
    int scores[2] = {1, 2};
    line_count = 0;
    log(text);
    int total = round(scores);
    printf("%d %d %d\n", line_count, total, scores[0]);
}
