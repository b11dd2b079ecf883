/* Mini-C's prelude: the everyday names of the standard headers, as glibc has them, in a fraction
 * of the text. They are declared in a scope around the program's, so its own declarations win. */
#pragma minicc prelude_begin

/* <stddef.h> and <stdbool.h> */
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t, ssize_t;
typedef __WCHAR_TYPE__ wchar_t;
#define NULL ((void *)0)
#define offsetof(type, member) __builtin_offsetof(type, member)
#if __STDC_VERSION__ <= 201710L
typedef _Bool bool;
#define true 1
#define false 0
#endif

/* <stdint.h> */
typedef __INT8_TYPE__ int8_t;
typedef __UINT8_TYPE__ uint8_t;
typedef __INT16_TYPE__ int16_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __INT32_TYPE__ int32_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
typedef __INTMAX_TYPE__ intmax_t;
typedef __UINTMAX_TYPE__ uintmax_t;
typedef __INT_LEAST8_TYPE__ int_least8_t;
typedef __UINT_LEAST8_TYPE__ uint_least8_t;
typedef __INT_LEAST16_TYPE__ int_least16_t;
typedef __UINT_LEAST16_TYPE__ uint_least16_t;
typedef __INT_LEAST32_TYPE__ int_least32_t;
typedef __UINT_LEAST32_TYPE__ uint_least32_t;
typedef __INT_LEAST64_TYPE__ int_least64_t;
typedef __UINT_LEAST64_TYPE__ uint_least64_t;
typedef __INT_FAST8_TYPE__ int_fast8_t;
typedef __UINT_FAST8_TYPE__ uint_fast8_t;
typedef __INT_FAST16_TYPE__ int_fast16_t;
typedef __UINT_FAST16_TYPE__ uint_fast16_t;
typedef __INT_FAST32_TYPE__ int_fast32_t;
typedef __UINT_FAST32_TYPE__ uint_fast32_t;
typedef __INT_FAST64_TYPE__ int_fast64_t;
typedef __UINT_FAST64_TYPE__ uint_fast64_t;
#define INT8_MIN (-__INT8_MAX__ - 1)
#define INT8_MAX __INT8_MAX__
#define UINT8_MAX __UINT8_MAX__
#define INT16_MIN (-__INT16_MAX__ - 1)
#define INT16_MAX __INT16_MAX__
#define UINT16_MAX __UINT16_MAX__
#define INT32_MIN (-__INT32_MAX__ - 1)
#define INT32_MAX __INT32_MAX__
#define UINT32_MAX __UINT32_MAX__
#define INT64_MIN (-__INT64_MAX__ - 1)
#define INT64_MAX __INT64_MAX__
#define UINT64_MAX __UINT64_MAX__
#define INTPTR_MIN (-__INTPTR_MAX__ - 1)
#define INTPTR_MAX __INTPTR_MAX__
#define UINTPTR_MAX __UINTPTR_MAX__
#define INTMAX_MIN (-__INTMAX_MAX__ - 1)
#define INTMAX_MAX __INTMAX_MAX__
#define UINTMAX_MAX __UINTMAX_MAX__
#define SIZE_MAX __SIZE_MAX__
#define PTRDIFF_MAX __PTRDIFF_MAX__
#define INT8_C(c) __INT8_C(c)
#define INT16_C(c) __INT16_C(c)
#define INT32_C(c) __INT32_C(c)
#define INT64_C(c) __INT64_C(c)
#define UINT8_C(c) __UINT8_C(c)
#define UINT16_C(c) __UINT16_C(c)
#define UINT32_C(c) __UINT32_C(c)
#define UINT64_C(c) __UINT64_C(c)

/* <limits.h> */
#define CHAR_BIT __CHAR_BIT__
#define CHAR_MIN ('\xff' < 0 ? -128 : 0)
#define CHAR_MAX ('\xff' < 0 ? 127 : 255)
#define SCHAR_MIN (-__SCHAR_MAX__ - 1)
#define SCHAR_MAX __SCHAR_MAX__
#define UCHAR_MAX (__SCHAR_MAX__ * 2 + 1)
#define SHRT_MIN (-__SHRT_MAX__ - 1)
#define SHRT_MAX __SHRT_MAX__
#define USHRT_MAX (__SHRT_MAX__ * 2 + 1)
#define INT_MIN (-__INT_MAX__ - 1)
#define INT_MAX __INT_MAX__
#define UINT_MAX (__INT_MAX__ * 2U + 1)
#define LONG_MIN (-__LONG_MAX__ - 1)
#define LONG_MAX __LONG_MAX__
#define ULONG_MAX (__LONG_MAX__ * 2UL + 1)
#define LLONG_MIN (-__LONG_LONG_MAX__ - 1)
#define LLONG_MAX __LONG_LONG_MAX__
#define ULLONG_MAX (__LONG_LONG_MAX__ * 2ULL + 1)

/* <assert.h> */
_Noreturn void __assert_fail(const char *, const char *, unsigned, const char *);
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __func__))
#define __unchecked_assert(...) ((void)0) /* stands in for it while NDEBUG is defined */
#define static_assert(...) _Static_assert(__VA_ARGS__)

/* <ctype.h> */
int isalnum(int), isalpha(int), isblank(int), iscntrl(int), isdigit(int), isgraph(int), islower(int), isprint(int), ispunct(int), isspace(int), isupper(int), isxdigit(int), isascii(int), tolower(int), toupper(int);

/* <stdio.h> */
typedef struct _IO_FILE FILE;
extern FILE *stdin, *stdout, *stderr;
#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
int printf(const char *, ...) __attribute__((format(printf, 1, 2)));
int fprintf(FILE *, const char *, ...) __attribute__((format(printf, 2, 3)));
int sprintf(char *, const char *, ...) __attribute__((format(printf, 2, 3)));
int snprintf(char *, size_t, const char *, ...) __attribute__((format(printf, 3, 4)));
int vprintf(const char *, __builtin_va_list);
int vfprintf(FILE *, const char *, __builtin_va_list);
int vsprintf(char *, const char *, __builtin_va_list);
int vsnprintf(char *, size_t, const char *, __builtin_va_list);
int scanf(const char *, ...) __asm__("__isoc99_scanf") __attribute__((format(scanf, 1, 2)));
int fscanf(FILE *, const char *, ...) __asm__("__isoc99_fscanf") __attribute__((format(scanf, 2, 3)));
int sscanf(const char *, const char *, ...) __asm__("__isoc99_sscanf") __attribute__((format(scanf, 2, 3)));
FILE *fopen(const char *, const char *), *freopen(const char *, const char *, FILE *), *fdopen(int, const char *), *popen(const char *, const char *), *tmpfile(void);
int fclose(FILE *), pclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *), fileno(FILE *);
int fgetc(FILE *), getc(FILE *), getchar(void), ungetc(int, FILE *);
int fputc(int, FILE *), putc(int, FILE *), putchar(int), fputs(const char *, FILE *), puts(const char *);
char *fgets(char *, int, FILE *);
ssize_t getline(char **, size_t *, FILE *), getdelim(char **, size_t *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
int fseek(FILE *, long, int), setvbuf(FILE *, char *, int, size_t);
long ftell(FILE *);
void rewind(FILE *), clearerr(FILE *), setbuf(FILE *, char *), perror(const char *);
int getc_unlocked(FILE *), getchar_unlocked(void), putc_unlocked(int, FILE *), putchar_unlocked(int);
FILE *fmemopen(void *, size_t, const char *), *open_memstream(char **, size_t *);
int remove(const char *), rename(const char *, const char *);

/* <stdlib.h> */
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
typedef struct {
    int quot, rem;
} div_t;
typedef struct {
    long quot, rem;
} ldiv_t;
typedef struct {
    long long quot, rem;
} lldiv_t;
__attribute__((malloc)) void *malloc(size_t), *calloc(size_t, size_t), *aligned_alloc(size_t, size_t);
void *realloc(void *, size_t), free(void *);
int posix_memalign(void **, size_t, size_t);
#define alloca(size) __builtin_alloca(size)
_Noreturn void abort(void), exit(int), _Exit(int), quick_exit(int);
int atexit(void (*)(void)), system(const char *), setenv(const char *, const char *, int), unsetenv(const char *), mkstemp(char *);
char *getenv(const char *), *realpath(const char *, char *);
int atoi(const char *), abs(int), rand(void), rand_r(unsigned *);
long atol(const char *), labs(long), strtol(const char *, char **, int), random(void), lrand48(void);
long long atoll(const char *), llabs(long long), strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
float strtof(const char *, char **);
double atof(const char *), strtod(const char *, char **), drand48(void), erand48(unsigned short[3]);
long double strtold(const char *, char **);
void srand(unsigned), srandom(unsigned), srand48(long);
div_t div(int, int);
ldiv_t ldiv(long, long);
lldiv_t lldiv(long long, long long);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));

/* <string.h> */
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *memset(void *, int, size_t);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t), *stpcpy(char *, const char *), *strcat(char *, const char *), *strncat(char *, const char *, size_t);
char *strtok(char *, const char *), *strtok_r(char *, const char *, char **), *strsep(char **, const char *), *strerror(int);
__attribute__((malloc)) char *strdup(const char *), *strndup(const char *, size_t);
__attribute__((pure)) void *memchr(const void *, int, size_t);
__attribute__((pure)) int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *), strncmp(const char *, const char *, size_t), strcoll(const char *, const char *), strcasecmp(const char *, const char *), strncasecmp(const char *, const char *, size_t);
__attribute__((pure)) char *strchr(const char *, int), *strrchr(const char *, int), *strstr(const char *, const char *), *strpbrk(const char *, const char *);
__attribute__((pure)) size_t strlen(const char *), strnlen(const char *, size_t), strspn(const char *, const char *), strcspn(const char *, const char *);

/* <math.h> */
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define fpclassify(x) __builtin_fpclassify(0, 1, 4, 3, 2, x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isfinite(x) __builtin_isfinite(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)

#define isunordered(x, y) __builtin_isunordered(x, y)

#define __declare_math(T, f) \
    T acos##f(T), asin##f(T), atan##f(T), cos##f(T), sin##f(T), tan##f(T), acosh##f(T), asinh##f(T), atanh##f(T), cosh##f(T), sinh##f(T), tanh##f(T); \
    T exp##f(T), exp2##f(T), expm1##f(T), log##f(T), log10##f(T), log1p##f(T), log2##f(T), logb##f(T), sqrt##f(T), cbrt##f(T), erf##f(T), erfc##f(T), lgamma##f(T), tgamma##f(T); \
    T fabs##f(T), ceil##f(T), floor##f(T), nearbyint##f(T), rint##f(T), round##f(T), trunc##f(T); \
    T atan2##f(T, T), pow##f(T, T), hypot##f(T, T), fmod##f(T, T), remainder##f(T, T), copysign##f(T, T), nextafter##f(T, T), fdim##f(T, T), fmax##f(T, T), fmin##f(T, T); \
    T fma##f(T, T, T), frexp##f(T, int *), ldexp##f(T, int), scalbn##f(T, int), modf##f(T, T *), remquo##f(T, T, int *), nan##f(const char *); \
    int ilogb##f(T); \
    long lrint##f(T), lround##f(T); \
    long long llrint##f(T), llround##f(T)
__declare_math(double, );
__declare_math(float, f);
__declare_math(long double, l);
#undef __declare_math

#pragma minicc prelude_end
