// flags: -E -P -std=c11
??=define TRIGRAPH ??( ??)
%:define caf\u00e9 coffee
#define a$b dollar
#def\
ine SPLIT "con\
tinued" /* a comment
over lines */ end
TRIGRAPH café a$b SPLIT
// check: [ ] coffee dollar "continued" end
