// flags: -E -P
#if 0
It isn't wise to remove src/*.c here.
#else
apostrophe
#endif
// check: apostrophe
#if 0
int thousand = 1'000; /* This comment hides
#else
*/
char quote = '"'; const char *opener = "/*";
## else
%:%: endif
#else
separator
#endif
// next: separator
#define REST don't /* open
rest REST
// next: rest don't /* open
int Ａ１;
// next: int Ａ１;
