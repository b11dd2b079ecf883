/* Which standard header declares a name, for the message about a missing #include. */
#include "frontend/sema/unknown.h"

typedef struct Header {
    const char *name;
    const char *types, *values; /* each word has a space on both sides */
} Header;

static const Header headers[] = {
    {"stddef.h", " size_t ptrdiff_t wchar_t max_align_t nullptr_t ", " NULL offsetof "},
    {"stdio.h", " FILE fpos_t ",
     " EOF BUFSIZ SEEK_SET SEEK_CUR SEEK_END stdin stdout stderr printf fprintf sprintf snprintf"
     " vprintf vfprintf vsnprintf scanf fscanf sscanf puts fputs putchar putc fputc getchar getc"
     " fgetc fgets ungetc getline fopen fclose fflush fread fwrite fseek ftell rewind feof ferror"
     " perror remove rename "},
    {"stdlib.h", " div_t ldiv_t ",
     " EXIT_SUCCESS EXIT_FAILURE RAND_MAX malloc calloc realloc aligned_alloc free exit abort"
     " atexit atoi atol atoll atof strtol strtoul strtoll strtoull strtod abs labs llabs rand"
     " srand qsort bsearch getenv system "},
    {"string.h", "",
     " memcpy memmove memset memcmp memchr strlen strcpy strncpy strcat strncat strcmp strncmp"
     " strchr strrchr strstr strtok strspn strcspn strpbrk strdup strndup strerror "},
    {"math.h", "",
     " INFINITY NAN HUGE_VAL M_PI M_E sqrt sqrtf cbrt pow powf exp expf log logf log2 log10 sin"
     " sinf cos cosf tan asin acos atan atan2 sinh cosh tanh hypot fabs fabsf floor ceil round"
     " trunc fmod fmin fmax isnan isinf isfinite "},
    {"stdint.h",
     " int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t"
     " intmax_t uintmax_t ",
     " INT8_MAX INT16_MAX INT32_MAX INT64_MAX INT32_MIN INT64_MIN UINT8_MAX UINT16_MAX UINT32_MAX"
     " UINT64_MAX SIZE_MAX INT64_C UINT64_C "},
    {"stdbool.h", " bool ", " true false "},
    {"limits.h", "",
     " CHAR_BIT CHAR_MAX CHAR_MIN UCHAR_MAX SHRT_MAX SHRT_MIN INT_MAX INT_MIN UINT_MAX LONG_MAX"
     " LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN ULLONG_MAX PATH_MAX "},
    {"float.h", "", " FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON "},
    {"ctype.h", "",
     " isalnum isalpha isdigit isxdigit islower isupper isspace ispunct isprint tolower toupper "},
    {"assert.h", "", " assert static_assert "},
    {"errno.h", "", " errno EINVAL ERANGE ENOMEM ENOENT EINTR EAGAIN "},
    {"stdarg.h", " va_list ", " va_start va_arg va_copy va_end "},
    {"time.h", " time_t clock_t ",
     " CLOCKS_PER_SEC CLOCK_MONOTONIC time clock clock_gettime difftime localtime strftime"
     " nanosleep "},
    {"setjmp.h", " jmp_buf ", " setjmp longjmp "},
    {"signal.h", " sig_atomic_t ", " SIGINT SIGTERM signal raise "},
    {"stdatomic.h", " atomic_int atomic_long atomic_bool atomic_flag ",
     " atomic_load atomic_store atomic_fetch_add "},
    {"unistd.h", " ssize_t pid_t off_t ", " read write close sleep usleep fork getpid "},
    {"pthread.h", " pthread_t pthread_mutex_t pthread_cond_t ",
     " pthread_create pthread_join pthread_mutex_lock pthread_mutex_unlock "},
    {"omp.h", " omp_lock_t ",
     " omp_get_thread_num omp_get_num_threads omp_get_max_threads omp_set_num_threads"
     " omp_get_wtime "},
};

static bool has_word(const char *list, const char *word)
{
    for (const char *found = strstr(list, word); found; found = strstr(found + 1, word)) {
        if (found[-1] == ' ' && found[strlen(word)] == ' ')
            return true;
    }
    return false;
}

static const char *find_header(const char *name, bool is_type)
{
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        if (has_word(is_type ? headers[i].types : headers[i].values, name))
            return headers[i].name;
    }
    return NULL;
}

const char *header_of_value(const char *name)
{
    return find_header(name, false);
}

const char *header_of_type(const char *name)
{
    return find_header(name, true);
}
