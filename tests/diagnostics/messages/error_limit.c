// flags: -fmax-errors=2 -fdiagnostics-color=never
#error one
#error two
#error three
// check: #error two
// not: three
// check: fatal error: too many errors, stopping now [-fmax-errors=2]
