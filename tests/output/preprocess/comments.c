// flags: -E -C -P
#define pair(a, b) [a b] /* in a directive */
#define slash /
/* two
   lines */ int x; // rest
pair /* before */ (1, /* inside */ 2) slash/* after */
#if 0
/* skipped */
#endif
last
// check: /* two
// next:    lines */ int x; // rest
// next: [1 2] / /* after */
// next: last
