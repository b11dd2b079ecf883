// flags: -E -P
builtins __has_builtin(__builtin_offsetof) __has_builtin(__builtin_setjmp) __has_builtin(__sync_fetch_and_add_4) __has_builtin(__builtin_apply) __has_builtin(sizeof)
// check: builtins 1 1 1 0 0
attributes __has_attribute(__packed__) __has_attribute(naked) __has_attribute(target) __has_attribute(unheard_of)
// check: attributes 1 0 0 0
standard __has_c_attribute(nodiscard) __has_c_attribute(packed)
// check: standard 202311 0
