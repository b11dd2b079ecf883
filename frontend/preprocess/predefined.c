/* The predefined macros. We present as GNU C 4.2.1, as clang does: glibc's headers then keep their
 * attributes, and ask for nothing newer. Both targets are LP64 Linux, so most are common. */
#include "frontend/preprocess/internal.h"

/* Each is "NAME VALUE". */
static const char *const standard_macros[] = {
    "__STDC__ 1",
    "__STDC_UTF_16__ 1",
    "__STDC_UTF_32__ 1",
    "__STDC_EMBED_NOT_FOUND__ 0",
    "__STDC_EMBED_FOUND__ 1",
    "__STDC_EMBED_EMPTY__ 2",
};

static const char *const platform_macros[] = {
    "__GNUC__ 4",
    "__GNUC_MINOR__ 2",
    "__GNUC_PATCHLEVEL__ 1",
    "__minicc__ 1",
    "__linux__ 1",
    "__linux 1",
    "__gnu_linux__ 1",
    "__unix__ 1",
    "__unix 1",
    "__ELF__ 1",
    "__LP64__ 1",
    "_LP64 1",
    "__CHAR_BIT__ 8",
    "__BIGGEST_ALIGNMENT__ 16",
    "__USER_LABEL_PREFIX__ ",
    "__REGISTER_PREFIX__ ",
    "__PRAGMA_REDEFINE_EXTNAME 1",
    "__ORDER_LITTLE_ENDIAN__ 1234",
    "__ORDER_BIG_ENDIAN__ 4321",
    "__ORDER_PDP_ENDIAN__ 3412",
    "__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__",
    "__FLOAT_WORD_ORDER__ __ORDER_LITTLE_ENDIAN__",
    "__SIZEOF_SHORT__ 2",
    "__SIZEOF_INT__ 4",
    "__SIZEOF_LONG__ 8",
    "__SIZEOF_LONG_LONG__ 8",
    "__SIZEOF_INT128__ 16",
    "__SIZEOF_POINTER__ 8",
    "__SIZEOF_SIZE_T__ 8",
    "__SIZEOF_PTRDIFF_T__ 8",
    "__SIZEOF_WCHAR_T__ 4",
    "__SIZEOF_WINT_T__ 4",
    "__SIZEOF_FLOAT__ 4",
    "__SIZEOF_DOUBLE__ 8",
    "__SIZEOF_LONG_DOUBLE__ 16",
    "__WINT_MIN__ 0U",
    "__SIG_ATOMIC_MIN__ (-__SIG_ATOMIC_MAX__ - 1)",
    "__INTMAX_C(c) c ## L",
    "__UINTMAX_C(c) c ## UL",
    "__FLT_RADIX__ 2",
    "__FLT_EVAL_METHOD__ 0",
    "__DECIMAL_DIG__ __LDBL_DECIMAL_DIG__",
    "__ATOMIC_RELAXED 0",
    "__ATOMIC_CONSUME 1",
    "__ATOMIC_ACQUIRE 2",
    "__ATOMIC_RELEASE 3",
    "__ATOMIC_ACQ_REL 4",
    "__ATOMIC_SEQ_CST 5",
    "__GCC_ATOMIC_TEST_AND_SET_TRUEVAL 1",
    "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_1 1",
    "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_2 1",
    "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 1",
    "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8 1",
};

static const char *const lock_free_types[] = {"BOOL",  "CHAR", "CHAR16_T", "CHAR32_T", "WCHAR_T",
                                              "SHORT", "INT",  "LONG",     "LLONG",    "POINTER"};

typedef struct IntegerType {
    const char *spelling, *largest, *suffix, *width;
} IntegerType;

/* By signedness, then by size. */
enum { SIGNED, UNSIGNED };
enum { CHAR, SHORT, INT, LONG, SIZE_COUNT };

static const IntegerType integers[2][SIZE_COUNT] = {
    {{"signed char", "0x7f", "", "8"},
     {"short int", "0x7fff", "", "16"},
     {"int", "0x7fffffff", "", "32"},
     {"long int", "0x7fffffffffffffffL", " ## L", "64"}},
    {{"unsigned char", "0xff", "", "8"},
     {"short unsigned int", "0xffff", "", "16"},
     {"unsigned int", "0xffffffffU", " ## U", "32"},
     {"long unsigned int", "0xffffffffffffffffUL", " ## UL", "64"}},
};

static const struct {
    const char *name;
    uint8_t signedness, size;
} integer_roles[] = {
    {"SCHAR", SIGNED, CHAR},     {"SHRT", SIGNED, SHORT},     {"INT", SIGNED, INT},
    {"LONG", SIGNED, LONG},      {"SIZE", UNSIGNED, LONG},    {"PTRDIFF", SIGNED, LONG},
    {"INTMAX", SIGNED, LONG},    {"UINTMAX", UNSIGNED, LONG}, {"INTPTR", SIGNED, LONG},
    {"UINTPTR", UNSIGNED, LONG}, {"WINT", UNSIGNED, INT},     {"SIG_ATOMIC", SIGNED, INT},
    {"CHAR16", UNSIGNED, SHORT}, {"CHAR32", UNSIGNED, INT},
};

static const char *const float_properties[] = {
    "_MANT_DIG__",   "_DIG__", "_DECIMAL_DIG__", "_MIN_EXP__", "_MAX_EXP__",   "_MIN_10_EXP__",
    "_MAX_10_EXP__", "_MAX__", "_MIN__",         "_EPSILON__", "_DENORM_MIN__"};

static const char *const float_values[][COUNT_OF(float_properties)] = {
    [TYPE_F32] = {"24", "6", "9", "(-125)", "128", "(-37)", "38", "0x1.fffffep+127F", "0x1p-126F",
                  "0x1p-23F", "0x1p-149F"},
    [TYPE_F64] = {"53", "15", "17", "(-1021)", "1024", "(-307)", "308", "0x1.fffffffffffffp+1023",
                  "0x1p-1022", "0x1p-52", "0x1p-1074"},
    [TYPE_F80] = {"64", "18", "21", "(-16381)", "16384", "(-4931)", "4932",
                  "0x1.fffffffffffffffep+16383L", "0x1p-16382L", "0x1p-63L", "0x1p-16445L"},
    [TYPE_F128] = {"113", "33", "36", "(-16381)", "16384", "(-4931)", "4932",
                   "0x1.ffffffffffffffffffffffffffffp+16383L", "0x1p-16382L", "0x1p-112L",
                   "0x1p-16494L"},
};

/* Prints a #define whose text is the arguments, joined. */
#define define(out, ...) define_pieces(out, (const char *const[]){__VA_ARGS__, NULL})

static void define_pieces(Buffer *out, const char *const *pieces)
{
    buffer_string(out, "#define ");
    for (; *pieces; pieces++)
        buffer_string(out, *pieces);
    buffer_char(out, '\n');
}

static void define_if(Buffer *out, bool condition, const char *definition)
{
    if (condition)
        define(out, definition);
}

/* The name is in three parts, such as U, INT_LEAST and 16. */
static void define_integer(Buffer *out, const char *sign, const char *stem, const char *bits,
                           const IntegerType *type)
{
    define(out, "__", sign, stem, bits, "_TYPE__ ", type->spelling);
    define(out, "__", sign, stem, bits, "_MAX__ ", type->largest);
    if (!*sign)
        define(out, "__", stem, bits, "_WIDTH__ ", type->width);
}

static void define_integers(Buffer *out, const DataLayout *layout)
{
    for (size_t i = 0; i < COUNT_OF(integer_roles); i++)
        define_integer(out, "", integer_roles[i].name, "",
                       &integers[integer_roles[i].signedness][integer_roles[i].size]);
    for (int signedness = SIGNED; signedness <= UNSIGNED; signedness++) {
        for (int size = CHAR; size <= LONG; size++) {
            const IntegerType *type = &integers[signedness][size];
            const char *sign = signedness == UNSIGNED ? "U" : "";
            define_integer(out, sign, "INT", type->width, type);
            define_integer(out, sign, "INT_LEAST", type->width, type);
            define_integer(out, sign, "INT_FAST", type->width,
                           &integers[signedness][size == CHAR ? CHAR : LONG]);
            define(out, "__", sign, "INT", type->width, "_C(c) c", type->suffix);
        }
    }
    define(out, "__LONG_LONG_MAX__ 0x7fffffffffffffffLL");
    define(out, "__LONG_LONG_WIDTH__ 64");
    define_integer(out, "", "WCHAR", "",
                   &integers[layout->wchar_is_signed ? SIGNED : UNSIGNED][INT]);
    define(out, "__WCHAR_MIN__ ", layout->wchar_is_signed ? "(-__WCHAR_MAX__ - 1)" : "0U");
    for (size_t i = 0; i < COUNT_OF(lock_free_types); i++)
        define(out, "__GCC_ATOMIC_", lock_free_types[i], "_LOCK_FREE 2");
}

static void define_float(Buffer *out, const char *prefix, Type type)
{
    for (size_t i = 0; i < COUNT_OF(float_properties); i++)
        define(out, prefix, float_properties[i], " ", float_values[type][i]);
    define(out, prefix, "_HAS_DENORM__ 1");
    define(out, prefix, "_HAS_INFINITY__ 1");
    define(out, prefix, "_HAS_QUIET_NAN__ 1");
}

static void define_language(Buffer *out, const LanguageOptions *language)
{
    bool gnu_inline = language->gnu89_inline || language->standard == STANDARD_C89;
    define(out, gnu_inline ? "__GNUC_GNU_INLINE__ 1" : "__GNUC_STDC_INLINE__ 1");
    define(out, language->is_strict ? "__STRICT_ANSI__ 1" : "linux 1");
    define_if(out, !language->is_strict, "unix 1");
    define_if(out, language->is_mini_c, "__MINI_C__ 1");
    define_if(out, language->openmp, "_OPENMP 201107");
    define_if(out, !language->char_is_signed, "__CHAR_UNSIGNED__ 1");
    define_if(out, language->is_optimizing, "__OPTIMIZE__ 1");
    define_if(out, !language->is_optimizing, "__NO_INLINE__ 1");
    define_if(out, language->fast_math, "__FAST_MATH__ 1");
    define_if(out, !language->math_errno, "__NO_MATH_ERRNO__ 1");
    define(out, "__FINITE_MATH_ONLY__ 0");
    define(out, "__VERSION__ \"minicc ", MINICC_VERSION, "\"");
}

void print_predefined_macros(Buffer *out, const PreprocessOptions *options)
{
    static const char *const versions[] = {[STANDARD_C99] = "199901L",
                                           [STANDARD_C11] = "201112L",
                                           [STANDARD_C17] = "201710L",
                                           [STANDARD_C23] = "202311L"};
    const LanguageOptions *language = options->language;
    const DataLayout *layout = &options->target->layout;
    for (size_t i = 0; i < COUNT_OF(standard_macros); i++)
        define(out, standard_macros[i]);
    define(out, "__STDC_HOSTED__ ", language->is_freestanding ? "0" : "1");
    define_if(out, options->is_assembly, "__ASSEMBLER__ 1");
    if (!options->is_assembly && versions[language->standard])
        define(out, "__STDC_VERSION__ ", versions[language->standard]);
    if (options->omit_target_macros)
        return;

    for (size_t i = 0; i < COUNT_OF(platform_macros); i++)
        define(out, platform_macros[i]);
    define_language(out, language);
    define_integers(out, layout);
    define_float(out, "__FLT", TYPE_F32);
    define_float(out, "__DBL", TYPE_F64);
    define_float(out, "__LDBL", layout->long_double);
    buffer_string(out, layout->macros);
}
