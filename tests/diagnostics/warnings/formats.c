/* The calls in the second function are all right. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

void report(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));

void wrong(int n, size_t size, char *text)
{
    char word[8];
    printf("%d", size);
    printf("%s", n);
    printf("%*d", size, n);
    printf("%d", &n);
    printf("%y", n);
    printf("100%");
    printf("%d", n, n);
    sscanf(text, "%s %hd", &word, &n);
    sscanf(text, "%[a-z", word);
    report(1, "%lld", 1L);
}

void right(int n, size_t size, char *text, float ratio, uint8_t byte, ptrdiff_t gap)
{
    printf("%u %zu %-*.*s %f %c %hhx %td %p %% %m %ls", n, size, n, n, text, ratio, byte, byte, gap,
           (void *)text, L"wide");
    printf("%2$s %1$d", n, text);
    sscanf(text, "%d %*s %7[^]%] %f %hhu %zu %ms%n", &n, text, &ratio, &byte, &size, &text, &n);
}

// flags: -Wall -Wextra -fno-diagnostics-show-caret
// status: 0
// check: 11:18: warning: '%d' needs 'int', but the argument has type 'size_t' (aka 'unsigned long'); use '%zu' [-Wformat]
// next: 12:18: warning: '%s' needs 'char *', but the argument has type 'int'; use '%d' [-Wformat]
// next: 13:19: warning: '%*' needs 'int', but the argument has type 'size_t' (aka 'unsigned long'); cast it [-Wformat]
// next: 14:18: warning: '%d' needs 'int', but the argument has type 'int *'; pass the value, not its address [-Wformat]
// next: 15:12: warning: '%y' in the format is not a valid conversion [-Wformat]
// next: 16:12: warning: '%' in the format is incomplete; write '%%' for a percent sign [-Wformat]
// next: 17:21: warning: the format has no conversion for this argument [-Wformat-extra-args]
// next: 18:28: warning: '%s' needs 'char *', but the argument has type 'char (*)[8]'; remove the '&' [-Wformat]
// next: 18:35: warning: '%hd' needs 'short *', but the argument has type 'int *'; use '%d' [-Wformat]
// next: 19:18: warning: '%[' in the format has no closing ']' [-Wformat]
// next: 20:23: warning: '%lld' needs 'long long', but the argument has type 'long'; use '%ld' [-Wformat]
// not: formats.c
