/* A few seeds of each of our generators. `./dev fuzz KIND` tries many more. */
#include "tests/harness/harness.h"

static void try_seeds(const char *kind, const char *count)
{
    run_successfully(COMMAND("python3", source_path("tools/fuzz"), kind, "--minicc", minicc_path(),
                             "--count", count, "--keep", temporary_path("failures")));
}

Test(random_programs, records)
{
    try_seeds("records", "8");
}

Test(random_programs, loops)
{
    try_seeds("loops", "5");
}

Test(random_programs, parallel)
{
    try_seeds("parallel", "5");
}

Test(random_programs, abi)
{
    try_seeds("abi", "2");
}

/* A failure is reported by its seed, so no program may depend on Python's order of sets. */
Test(random_programs, a_seed_gives_the_same_text_in_every_process)
{
    const char *texts[2];
    for (size_t run = 0; run < COUNT_OF(texts); run++) {
        const char *folder = text_of("kept%zu", run);
        Command command =
            COMMAND("python3", source_path("tools/fuzz"), "loops", "--minicc", minicc_path(),
                    "--count", "1", "--flags=--no-such-option", "--keep", folder);
        vector_push(test_arena(), &command.environment, text_of("PYTHONHASHSEED=%zu", run + 1));
        cr_assert_eq(run_command(command).status, 1);
        texts[run] = read_file(temporary_path(text_of("%s/loops-1.c", folder)));
    }
    cr_expect(!strcmp(texts[0], texts[1]));
}
