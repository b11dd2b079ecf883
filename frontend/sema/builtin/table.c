/* The names and types of the built-in functions.
 *
 * A prototype has a letter for the result, one for each parameter, and `.` if more may follow:
 *
 *     v void      b _Bool     h unsigned short   i int      u unsigned    l long    z size_t
 *     q long long Q unsigned long long           d double   a va_list
 *     O unsigned __int128         g _Float128
 *     p void *    P const void *   V const volatile void *  s char *      S const char *
 *     r, c        the floating type that a suffix `f`, `l` or `f128` chooses, and its complex
 *     n, N        the signed and the unsigned type that a suffix `l` or `ll` chooses
 *     *x          a pointer to x
 *
 * A prototype that starts with `?` is type-generic. It has only these letters:
 *
 *     v b i       as above            x any value          I any integer     W a pointer to one
 *     F           a floating value; all are converted to their common type
 *     A           a pointer to an integer or pointer, of type T           G the same for any T
 *     T           converted to T      D the same, or a byte count for a pointer     R a pointer
 *     a           the address of a va_list                 L a vector
 *
 * A name with `A` may end in `_1` to `_16` instead of any `_n`; T is then an unsigned integer of
 * that size. */
#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"
#include "support/text.h"

typedef enum Trait {
    IN_LIBRARY = 1 << 0, /* is a library function, and is known by that name too */
    NO_RETURN = 1 << 1,
    PRINTS = 1 << 2, /* the last named `const char *` is a format */
    SCANS = 1 << 3,
    UNADVERTISED = 1 << 4, /* some targets lack it, so __has_builtin denies it */
} Trait;

typedef struct Row {
    const char *name, *prototype;
    Builtin builtin;
    unsigned traits;
} Row;

/* clang-format off */
#define OVERFLOW_ROWS(name, builtin)                \
    {name "_overflow", "?bIIW", builtin, 0},        \
    {name "_overflow_p", "?bIII", builtin, 0},      \
    {"s" name "_overflow", "bii*i", builtin, 0},    \
    {"u" name "_overflow", "buu*u", builtin, 0},    \
    {"s" name "l_overflow", "bll*l", builtin, 0},   \
    {"u" name "l_overflow", "bzz*z", builtin, 0},   \
    {"s" name "ll_overflow", "bqq*q", builtin, 0},  \
    {"u" name "ll_overflow", "bQQ*Q", builtin, 0}

#define FETCH_ROWS(name, NAME)                                       \
    {"__atomic_fetch_" name, "?TADi", BUILTIN_FETCH_##NAME, 0},      \
    {"__atomic_" name "_fetch", "?TADi", BUILTIN_##NAME##_FETCH, 0}, \
    {"__sync_fetch_and_" name, "?TAD", BUILTIN_FETCH_##NAME, 0},     \
    {"__sync_" name "_and_fetch", "?TAD", BUILTIN_##NAME##_FETCH, 0}
/* clang-format on */

/* Their names start with __builtin_. */
static const Row intrinsics[] = {
    {"FILE", "S", BUILTIN_FILE, 0},
    {"FUNCTION", "S", BUILTIN_FUNCTION, 0},
    {"LINE", "i", BUILTIN_LINE, 0},
    {"__memcpy_chk", "ppPzz", BUILTIN_MEMCPY, 0},
    {"__memset_chk", "ppizz", BUILTIN_MEMSET, 0},
    {"alloca_with_align", "pzz", BUILTIN_ALLOCA, 0},
    {"assume_aligned", "pPz.", BUILTIN_FIRST_ARGUMENT, 0},
    {"bswap16", "hh", BUILTIN_BSWAP, 0},
    {"bswap32", "uu", BUILTIN_BSWAP, 0},
    {"bswap64", "zz", BUILTIN_BSWAP, 0},
    {"bswap128", "OO", BUILTIN_BSWAP, 0},
    {"c23_va_start", "?va.", BUILTIN_VA_START, 0},
    {"classify_type", "?ix", BUILTIN_CLASSIFY_TYPE, 0},
    {"clrsb", "in", BUILTIN_CLRSB, 0},
    {"clz", "iN", BUILTIN_CLZ, 0},
    {"complex", "?vFF", BUILTIN_COMPLEX, 0},
    {"constant_p", "?ix", BUILTIN_CONSTANT_P, 0},
    {"copysignq", "ggg", BUILTIN_COPYSIGN, 0},
    {"cpu_init", "v", BUILTIN_CPU_INIT, UNADVERTISED},
    {"cpu_supports", "iS", BUILTIN_CPU_SUPPORTS, UNADVERTISED},
    {"ctz", "iN", BUILTIN_CTZ, 0},
    {"dynamic_object_size", "zVi", BUILTIN_OBJECT_SIZE, 0},
    {"expect", "lll", BUILTIN_EXPECT, 0},
    {"expect_with_probability", "llld", BUILTIN_FIRST_ARGUMENT, 0},
    {"extract_return_addr", "pp", BUILTIN_FIRST_ARGUMENT, 0},
    {"fabsq", "gg", BUILTIN_FABS, 0},
    {"finite", "ir", BUILTIN_IS_FINITE, 0},
    {"fpclassify", "?iiiiiiF", BUILTIN_FPCLASSIFY, 0},
    {"frame_address", "pu", BUILTIN_FRAME_ADDRESS, 0},
    {"frob_return_addr", "pp", BUILTIN_FIRST_ARGUMENT, 0},
    {"huge_val", "r", BUILTIN_INFINITY, 0},
    {"huge_valq", "g", BUILTIN_INFINITY, 0},
    {"inf", "r", BUILTIN_INFINITY, 0},
    {"infq", "g", BUILTIN_INFINITY, 0},
    {"isfinite", "?iF", BUILTIN_IS_FINITE, 0},
    {"isgreater", "?iFF", BUILTIN_IS_GREATER, 0},
    {"isgreaterequal", "?iFF", BUILTIN_IS_GREATER_EQUAL, 0},
    {"isinf", "?iF", BUILTIN_IS_INFINITE, 0},
    {"isinf", "ir", BUILTIN_IS_INFINITE, 0},
    {"isinf_sign", "?iF", BUILTIN_IS_INFINITE, 0},
    {"isless", "?iFF", BUILTIN_IS_LESS, 0},
    {"islessequal", "?iFF", BUILTIN_IS_LESS_EQUAL, 0},
    {"islessgreater", "?iFF", BUILTIN_IS_LESS_OR_GREATER, 0},
    {"isnan", "?iF", BUILTIN_IS_NAN, 0},
    {"isnan", "ir", BUILTIN_IS_NAN, 0},
    {"isnormal", "?iF", BUILTIN_IS_NORMAL, 0},
    {"isunordered", "?iFF", BUILTIN_IS_UNORDERED, 0},
    {"longjmp", "vpi", BUILTIN_LONGJMP, NO_RETURN},
    {"nan", "rS", BUILTIN_NAN, 0},
    {"nanq", "gS", BUILTIN_NAN, 0},
    {"nans", "rS", BUILTIN_SIGNALING_NAN, 0},
    {"nansq", "gS", BUILTIN_SIGNALING_NAN, 0},
    {"object_size", "zVi", BUILTIN_OBJECT_SIZE, 0},
    {"parity", "iN", BUILTIN_PARITY, 0},
    {"popcount", "iN", BUILTIN_POPCOUNT, 0},
    {"powi", "rri", BUILTIN_INTEGER_POWER, 0},
    {"prefetch", "vV.", BUILTIN_PREFETCH, 0},
    {"return_address", "pu", BUILTIN_RETURN_ADDRESS, 0},
    {"setjmp", "ip", BUILTIN_SETJMP, 0},
    {"shuffle", "?vLL.", BUILTIN_SHUFFLE, 0},
    {"shufflevector", "?vLL.", BUILTIN_SHUFFLE_VECTOR, 0},
    {"signbit", "?iF", BUILTIN_SIGNBIT, 0},
    {"signbit", "ir", BUILTIN_SIGNBIT, 0},
    {"trap", "v", BUILTIN_TRAP, NO_RETURN},
    {"unreachable", "v", BUILTIN_UNREACHABLE, NO_RETURN},
    {"unwind_init", "v", BUILTIN_UNWIND_INIT, 0},
    {"va_copy", "?vaa", BUILTIN_VA_COPY, 0},
    {"va_end", "?va", BUILTIN_VA_END, 0},
    {"va_start", "?va.", BUILTIN_VA_START, 0},
    OVERFLOW_ROWS("add", BUILTIN_ADD_OVERFLOW),
    OVERFLOW_ROWS("sub", BUILTIN_SUBTRACT_OVERFLOW),
    OVERFLOW_ROWS("mul", BUILTIN_MULTIPLY_OVERFLOW),
};

/* Their names stand in full. An order that is not given is sequential consistency. */
static const Row atomics[] = {
    {"__atomic_always_lock_free", "bzV", BUILTIN_IS_LOCK_FREE, 0},
    {"__atomic_clear", "vVi", BUILTIN_CLEAR, 0},
    {"__atomic_compare_exchange", "?bGRRbii", BUILTIN_COMPARE_EXCHANGE_INDIRECT, 0},
    {"__atomic_compare_exchange_n", "?bARTbii", BUILTIN_COMPARE_EXCHANGE, 0},
    {"__atomic_exchange", "?vGRRi", BUILTIN_EXCHANGE_INDIRECT, 0},
    {"__atomic_exchange_n", "?TATi", BUILTIN_EXCHANGE, 0},
    {"__atomic_is_lock_free", "bzV", BUILTIN_IS_LOCK_FREE, 0},
    {"__atomic_load", "?vGRi", BUILTIN_LOAD_INDIRECT, 0},
    {"__atomic_load_n", "?TAi", BUILTIN_LOAD, 0},
    {"__atomic_signal_fence", "vi", BUILTIN_SIGNAL_FENCE, 0},
    {"__atomic_store", "?vGRi", BUILTIN_STORE_INDIRECT, 0},
    {"__atomic_store_n", "?vATi", BUILTIN_STORE, 0},
    {"__atomic_test_and_set", "bVi", BUILTIN_TEST_AND_SET, 0},
    {"__atomic_thread_fence", "vi", BUILTIN_THREAD_FENCE, 0},
    {"__sync_bool_compare_and_swap", "?bATT", BUILTIN_SWAP_GIVING_TRUTH, 0},
    {"__sync_lock_release", "?vA", BUILTIN_CLEAR, 0},
    {"__sync_lock_test_and_set", "?TAT", BUILTIN_EXCHANGE, 0},
    {"__sync_synchronize", "v", BUILTIN_THREAD_FENCE, 0},
    {"__sync_val_compare_and_swap", "?TATT", BUILTIN_SWAP_GIVING_VALUE, 0},
    FETCH_ROWS("add", ADD),
    FETCH_ROWS("sub", SUB),
    FETCH_ROWS("and", AND),
    FETCH_ROWS("or", OR),
    FETCH_ROWS("xor", XOR),
    FETCH_ROWS("nand", NAND),
};

/* Library functions that mean something to the front end. */
static const Row understood[] = {
    {"_Exit", "vi", BUILTIN_NONE, NO_RETURN},
    {"_exit", "vi", BUILTIN_NONE, NO_RETURN},
    {"abort", "v", BUILTIN_NONE, NO_RETURN},
    {"abs", "ii", BUILTIN_ABS, 0},
    {"alloca", "pz", BUILTIN_ALLOCA, 0},
    {"ceil", "rr", BUILTIN_CEIL, 0},
    {"cimag", "rc", BUILTIN_IMAGINARY_PART, 0},
    {"conj", "cc", BUILTIN_CONJUGATE, 0},
    {"copysign", "rrr", BUILTIN_COPYSIGN, 0},
    {"creal", "rc", BUILTIN_REAL_PART, 0},
    {"exit", "vi", BUILTIN_NONE, NO_RETURN},
    {"fabs", "rr", BUILTIN_FABS, 0},
    {"ffs", "in", BUILTIN_FFS, 0},
    {"floor", "rr", BUILTIN_FLOOR, 0},
    {"fmax", "rrr", BUILTIN_FMAX, 0},
    {"fmin", "rrr", BUILTIN_FMIN, 0},
    {"fprintf", "ipS.", BUILTIN_NONE, PRINTS},
    {"fscanf", "ipS.", BUILTIN_NONE, SCANS},
    {"imaxabs", "ll", BUILTIN_ABS, 0},
    {"labs", "ll", BUILTIN_ABS, 0},
    {"llabs", "qq", BUILTIN_ABS, 0},
    {"memcpy", "ppPz", BUILTIN_MEMCPY, 0},
    {"memset", "ppiz", BUILTIN_MEMSET, 0},
    {"pow", "rrr", BUILTIN_POW, 0},
    {"printf", "iS.", BUILTIN_NONE, PRINTS},
    {"round", "rr", BUILTIN_ROUND, 0},
    {"scanf", "iS.", BUILTIN_NONE, SCANS},
    {"snprintf", "iszS.", BUILTIN_NONE, PRINTS},
    {"sprintf", "isS.", BUILTIN_NONE, PRINTS},
    {"sqrt", "rr", BUILTIN_SQRT, 0},
    {"sscanf", "iSS.", BUILTIN_NONE, SCANS},
    {"strlen", "zS", BUILTIN_STRLEN, 0},
    {"trunc", "rr", BUILTIN_TRUNC, 0},
};

/* Library functions of which only the type is known, by prototype. */
static const struct {
    const char *prototype, *names;
} typed[] = {
    {"rr", "acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp10 exp2 expm1 "
           "j0 j1 lgamma log log10 log1p log2 logb nearbyint rint roundeven significand "
           "sin sinh tan tanh tgamma y0 y1"},
    {"rrr", "atan2 fdim fmod hypot nextafter remainder"},
    {"rrrr", "fma"},
    {"rri", "ldexp scalbn"},
    {"rrl", "scalbln"},
    {"rir", "jn yn"},
    {"rrr*i", "remquo"},
    {"vr*r*r", "sincos"},
    {"rr*i", "frexp"},
    {"rr*r", "modf"},
    {"ir", "ilogb"},
    {"lr", "lrint lround"},
    {"qr", "llrint llround"},
    {"rc", "cabs carg"},
    {"cc", "cacos cacosh casin casinh catan catanh ccos ccosh cexp clog cproj csin csinh "
           "csqrt ctan ctanh"},
    {"ccc", "cpow"},
    {"ii", "isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct "
           "isspace isupper isxdigit putchar toascii tolower toupper"},
    {"pz", "malloc"},
    {"pzz", "aligned_alloc calloc"},
    {"i*pzz", "posix_memalign"},
    {"ppz", "realloc"},
    {"vp", "free"},
    {"vpz", "bzero"},
    {"vPpz", "bcopy"},
    {"vpp", "__clear_cache"},
    {"ppPz", "memmove mempcpy"},
    {"pPiz", "memchr"},
    {"iPPz", "bcmp memcmp"},
    {"ssS", "stpcpy strcat strcpy"},
    {"ssSz", "stpncpy strncat strncpy"},
    {"sS", "strdup"},
    {"sSz", "strndup"},
    {"sSi", "index rindex strchr strrchr"},
    {"sSS", "strpbrk strstr"},
    {"iS", "puts"},
    {"iSS", "strcasecmp strcmp"},
    {"iSSz", "strncasecmp strncmp"},
    {"zSS", "strcspn strspn"},
    {"zSz", "strnlen"},
    {"iip", "fputc putc"},
    {"iSp", "fputs"},
    {"zPzzp", "fwrite"},
    {"iSa", "vprintf vscanf"},
    {"iSSa", "vsscanf"},
    {"ipSa", "vfprintf vfscanf"},
    {"isSa", "vsprintf"},
    {"iszSa", "vsnprintf"},
    {"ppPzz", "__memmove_chk __mempcpy_chk"},
    {"ssSz", "__stpcpy_chk __strcat_chk __strcpy_chk"},
    {"ssSzz", "__stpncpy_chk __strncat_chk __strncpy_chk"},
    {"iiS.", "__printf_chk"},
    {"ipiS.", "__fprintf_chk"},
    {"iiSa", "__vprintf_chk"},
    {"ipiSa", "__vfprintf_chk"},
    {"isizS.", "__sprintf_chk"},
    {"iszizS.", "__snprintf_chk"},
    {"isizSa", "__vsprintf_chk"},
    {"iszizSa", "__vsnprintf_chk"},
};

/* Of the functions whose meaning the compiler uses, those that a strict dialect does not reserve.
 */
static const char outside_iso[] = "ffs ffsll sincos";
static const char outside_c89[] =
    "aligned_alloc cbrt cimag conj copysign creal exp2 expm1 fmax fmin "
    "hypot imaxabs llabs log1p log2 rint round snprintf trunc";

static const char prefix[] = "__builtin_";

/* A row, and what the name has after the row's. */
typedef struct Match {
    Row row;
    const char *suffix;
    unsigned operand_size; /* as in GenericPrototype */
} Match;

static bool takes_suffix(const char *prototype, const char *suffix)
{
    bool is_real = strpbrk(prototype, "rc"), is_integer = strpbrk(prototype, "nN");
    return !*suffix || (is_real && (strcmp(suffix, "f") == 0 || strcmp(suffix, "f128") == 0)) ||
           ((is_real || is_integer) && strcmp(suffix, "l") == 0) ||
           (is_integer && strcmp(suffix, "ll") == 0);
}

static bool matches(const char *name, Row row, size_t length, Match *match)
{
    if (strncmp(name, row.name, length) != 0 || !takes_suffix(row.prototype, name + length))
        return false;
    *match = (Match){row, name + length, 0};
    return true;
}

static bool find_row(const Row *rows, size_t count, const char *name, Match *match)
{
    for (const Row *row = rows; row < rows + count; row++)
        if (*name == *row->name && matches(name, *row, strlen(row->name), match))
            return true;
    return false;
}

/* Such as __atomic_load_8 and __sync_fetch_and_add_4. */
static bool find_sized_atomic(const char *name, Match *match)
{
    static const char *const endings[] = {"_1", "_2", "_4", "_8", "_16"};
    for (const Row *row = atomics; row < atomics + COUNT_OF(atomics); row++) {
        size_t length = strlen(row->name) - (ends_with(row->name, "_n") ? strlen("_n") : 0);
        if (strncmp(name, row->name, length) != 0 || !strchr(row->prototype, 'A'))
            continue;
        for (unsigned i = 0; i < COUNT_OF(endings); i++) {
            if (strcmp(name + length, endings[i]) == 0) {
                *match = (Match){*row, "", 1u << i};
                return true;
            }
        }
    }
    return false;
}

static bool find_word(const char *words, const char *prototype, const char *name, Match *match)
{
    for (const char *word = words; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (matches(name, (Row){word, prototype, BUILTIN_NONE, 0}, length, match))
            return true;
        word += length;
    }
    return false;
}

static bool find_typed(const char *name, Match *match)
{
    for (size_t i = 0; i < COUNT_OF(typed); i++)
        if (find_word(typed[i].names, typed[i].prototype, name, match))
            return true;
    return false;
}

static bool find_builtin(const char *name, Match *match)
{
    if (find_row(atomics, COUNT_OF(atomics), name, match) || find_sized_atomic(name, match))
        return true;
    if (skip_prefix(&name, prefix) && find_row(intrinsics, COUNT_OF(intrinsics), name, match))
        return true;
    if (!find_row(understood, COUNT_OF(understood), name, match) && !find_typed(name, match))
        return false;
    match->row.traits |= IN_LIBRARY;
    return true;
}

bool has_builtin(const char *name)
{
    Match match;
    return find_builtin(name, &match) && !(match.row.traits & UNADVERTISED);
}

bool is_intrinsic(const Declaration *function)
{
    Match match;
    return function->builtin && find_builtin(function->name->text, &match) &&
           !(match.row.traits & IN_LIBRARY);
}

static const CType *pointer_to(Sema *sema, CTypeKind kind, unsigned qualifiers)
{
    return pointer_type(sema, qualified_type(sema, basic_type(sema, kind), qualifiers));
}

static CTypeKind floating_kind(const char *suffix)
{
    if (*suffix == 'f')
        return suffix[1] ? CTYPE_FLOAT128 : CTYPE_FLOAT;
    return *suffix ? CTYPE_LONG_DOUBLE : CTYPE_DOUBLE;
}

/* Moves `*letters` past one type of a prototype. */
static const CType *read_type(Sema *sema, const char **letters, const char *suffix)
{
    static const CTypeKind kinds[] = {
        ['v'] = CTYPE_VOID,
        ['b'] = CTYPE_BOOL,
        ['h'] = CTYPE_UNSIGNED_SHORT,
        ['i'] = CTYPE_INT,
        ['u'] = CTYPE_UNSIGNED_INT,
        ['l'] = CTYPE_LONG,
        ['z'] = CTYPE_UNSIGNED_LONG,
        ['q'] = CTYPE_LONG_LONG,
        ['Q'] = CTYPE_UNSIGNED_LONG_LONG,
        ['d'] = CTYPE_DOUBLE,
        ['O'] = CTYPE_UNSIGNED_INT128,
        ['g'] = CTYPE_FLOAT128,
    };
    CTypeKind real = floating_kind(suffix);
    CTypeKind integer = !*suffix ? CTYPE_INT : suffix[1] ? CTYPE_LONG_LONG : CTYPE_LONG;
    unsigned char letter = *(*letters)++;
    switch (letter) {
    case '*': return pointer_type(sema, read_type(sema, letters, suffix));
    case 'a': return decayed_type(sema, sema->types.va_list);
    case 'p': return sema->types.void_pointer;
    case 'P': return pointer_to(sema, CTYPE_VOID, QUALIFIER_CONST);
    case 'V': return pointer_to(sema, CTYPE_VOID, QUALIFIER_CONST | QUALIFIER_VOLATILE);
    case 's': return pointer_to(sema, CTYPE_CHAR, 0);
    case 'S': return pointer_to(sema, CTYPE_CHAR, QUALIFIER_CONST);
    case 'r': return basic_type(sema, real);
    case 'c': return complex_type(sema, basic_type(sema, real));
    case 'n': return basic_type(sema, integer);
    case 'N': return basic_type(sema, integer + 1);
    default: return basic_type(sema, kinds[letter]);
    }
}

static const CType *type_of_match(Sema *sema, const Match *match)
{
    enum { MOST_PARAMETERS = 8 };
    const char *letters = *match->row.prototype == '?' ? "i." : match->row.prototype;
    const CType *result = read_type(sema, &letters, match->suffix), *parameters[MOST_PARAMETERS];
    uint32_t count = 0;
    while (*letters && *letters != '.')
        parameters[count++] = read_type(sema, &letters, match->suffix);
    return function_type(sema, result, parameters, count, *letters == '.');
}

static void apply_traits(Sema *sema, Declaration *function, unsigned traits)
{
    const CType *type = function->type;
    if ((traits & NO_RETURN) && type->base->kind == CTYPE_VOID)
        function->attributes |= ATTRIBUTE_NORETURN;
    if ((traits & (PRINTS | SCANS)) && type->is_variadic && type->length &&
        type->parameters[type->length - 1]->kind == CTYPE_POINTER) {
        AttributeArguments arguments = *function->arguments;
        arguments.format_style = traits & PRINTS ? FORMAT_PRINTF : FORMAT_SCANF;
        arguments.format_position = type->length;
        arguments.first_formatted_position = type->length + 1;
        function->arguments = arena_copy(&sema->permanent, &arguments, sizeof arguments);
    }
}

static bool knows_library(const Sema *sema)
{
    return !sema->options->no_builtins && !sema->options->is_freestanding;
}

Declaration *declare_builtin(Sema *sema, const Name *name, Location location)
{
    Match match;
    if (!find_builtin(name->text, &match))
        return NULL;
    const char *plain_name = name->text;
    bool has_prefix = skip_prefix(&plain_name, prefix);
    if (match.row.traits & IN_LIBRARY && !has_prefix && !knows_library(sema))
        return NULL;
    Declaration *function = new_declaration(sema, DECLARATION_FUNCTION, STORAGE_EXTERNAL, name,
                                            type_of_match(sema, &match), location);
    function->builtin = match.row.builtin;
    function->is_implicit = true;
    if (has_prefix)
        function->assembly_name = intern_string(&sema->context->names, plain_name);
    apply_traits(sema, function, match.row.traits);
    register_declaration(sema, function);
    return function;
}

static bool is_left_to_program(const LanguageOptions *options, const char *name)
{
    Match match;
    return options->is_strict &&
           (find_word(outside_iso, "r", name, &match) ||
            (options->standard == STANDARD_C89 && find_word(outside_c89, "r", name, &match)));
}

void recognize_builtin(Sema *sema, Declaration *function)
{
    Match match;
    function->is_namesake = is_left_to_program(sema->options, function->name->text);
    if (function->is_namesake ||
        !find_row(understood, COUNT_OF(understood), function->name->text, &match))
        return;
    const CType *type = function->type;
    /* No library has alloca, so that is recognized however it is declared. */
    if (match.row.builtin == BUILTIN_ALLOCA && type->base->kind == CTYPE_POINTER)
        function->builtin = BUILTIN_ALLOCA;
    if (!knows_library(sema))
        return;
    apply_traits(sema, function, match.row.traits);
    if (match.row.builtin && type->has_prototype &&
        types_are_compatible(type, type_of_match(sema, &match)))
        function->builtin = match.row.builtin;
}

GenericPrototype generic_prototype(const Declaration *function)
{
    Match match;
    bool is_generic = !function->type->length && function->type->is_variadic &&
                      find_builtin(function->name->text, &match) && *match.row.prototype == '?';
    return is_generic ? (GenericPrototype){match.row.prototype + 1, match.operand_size}
                      : (GenericPrototype){0};
}
