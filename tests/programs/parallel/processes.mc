// The pool in a whole process: entered from several threads, after a fork, idle, and at exit.
// targets: x86_64
// threads: 2 7
#include <dirent.h>
#include <omp.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static long work(long count)
{
    long sum = 0, members = 0;
    parallel for (long i = 0; i < count; i++)
        sum += i % 1000;
#pragma omp parallel num_threads(3) reduction(+ : members)
    members++;
    return sum + members;
}

// Returns how many threads there are, and counts those that are awake.
static int count_threads(int *awake)
{
    int count = *awake = 0;
    DIR *tasks = opendir("/proc/self/task");
    for (struct dirent *task; (task = readdir(tasks));) {
        char path[300], state = 0;
        snprintf(path, sizeof path, "/proc/self/task/%s/stat", task->d_name);
        FILE *file = isdigit(task->d_name[0]) ? fopen(path, "r") : NULL;
        if (file) {
            count += fscanf(file, "%*d (%*[^)]) %c", &state) == 1;
            *awake += state == 'R';
            fclose(file);
        }
    }
    closedir(tasks);
    return count;
}

// Workers that never sleep or never exit make this wait until the test is stopped.
static void wait_for_threads(int most)
{
    for (int awake; count_threads(&awake) > most || awake > 1;)
        usleep(1000);
}

static void *work_repeatedly(void *result)
{
    for (int round = 0; round < 50; round++)
        *(long *)result += work(100000 + round);
    return NULL;
}

static void work_at_exit(void)
{
    long sum = 0;
    parallel for (long i = 0; i < 1000000; i++)
        sum += i % 1000;
    printf("at an exit inside a loop: %ld\n", sum);
}

int main(void)
{
    int awake, cells[100];
    parallel for (int i = 0; i < 100; i++)
        cells[i] = i;
    printf("after a small loop: %d thread, %d\n", count_threads(&awake), cells[99]);

    pthread_t threads[4];
    long results[4] = {0};
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, work_repeatedly, &results[i]);
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        printf("thread %d: %ld\n", i, results[i]);
    }
    wait_for_threads(1);

    printf("before the fork: %ld\n", work(1000000));
    wait_for_threads(omp_get_max_threads() > 3 ? omp_get_max_threads() : 3);
    fflush(stdout);
    if (fork() == 0) {
        printf("child: %ld\n", work(2000000));
        return 0;
    }
    int status;
    wait(&status);
    printf("parent: %ld %d\n", work(3000000), status);

    fflush(stdout);
    pid_t child;
#pragma omp parallel if (0)
    child = fork();
    if (child == 0) {
        printf("child of a region of one: %ld\n", work(2000000));
        return 0;
    }
    wait(&status);
    printf("parent: %d\n", status);

    atexit(work_at_exit);
    parallel for (int i = 0; i < 1000000; i++)
        if (i == 900000)
            exit(0);
    return 1;
}
