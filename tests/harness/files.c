/* Paths, files and the temporary folder of a test. */
#include "tests/harness/harness.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPEN_FOLDER_LIMIT = 16 };

Arena *test_arena(void)
{
    static Arena arena;
    return &arena;
}

const char *minicc_path(void)
{
    return getenv("MINICC") ? getenv("MINICC") : BUILT_MINICC;
}

const char *source_path(const char *relative)
{
    return text_of("%s/%s", SOURCE_ROOT, relative);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_temporary_folder(void)
{
    nftw(temporary_path(""), remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS);
}

const char *temporary_path(const char *name)
{
    static char *folder;
    if (!folder) {
        folder = mkdtemp(text_of("%s/minicc-test-XXXXXX", P_tmpdir));
        cr_assert(folder, "cannot make a temporary folder");
        atexit(remove_temporary_folder);
    }
    return text_of("%s/%s", folder, name);
}

char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot read %s", path);
    fseek(file, 0, SEEK_END);
    size_t size = ftell(file);
    rewind(file);
    char *text = arena_allocate(test_arena(), size + 1);
    cr_assert_eq(fread(text, 1, size, file), size, "cannot read %s", path);
    fclose(file);
    return text;
}

const char *write_temporary(const char *name, const char *text)
{
    const char *path = temporary_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    return path;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}
