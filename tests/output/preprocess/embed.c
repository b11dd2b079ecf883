// flags: -E -P
#embed "inputs/bytes.bin"
// check: 72,105,0,255
#embed "inputs/bytes.bin" limit(1 + 1) prefix({) suffix(}) if_empty(none)
// next: {72,105}
#embed "inputs/bytes.bin" limit(0) prefix({) if_empty(none)
// next: none
__has_embed("inputs/bytes.bin") __has_embed("absent") __has_embed("inputs/bytes.bin" limit(0))
// next: 1 0 2
__has_embed("inputs/bytes.bin" vendor::unknown(1))
// next: 0
