/* Quicksort on integers, merge sort on records through a callback, heapsort and radix sort. */
#include "random.h"

#include <stdio.h>
#include <string.h>

enum { COUNT = 500000 };

typedef struct {
    uint32_t key;
    float score;
} Record;

static void quicksort(int *items, int count)
{
    while (count > 16) {
        int pivot = items[count / 2], left = 0, right = count - 1;
        while (left <= right) {
            while (items[left] < pivot)
                left++;
            while (items[right] > pivot)
                right--;
            if (left <= right) {
                int swapped = items[left];
                items[left++] = items[right];
                items[right--] = swapped;
            }
        }
        quicksort(items, right + 1);
        items += left;
        count -= left;
    }
    for (int i = 1; i < count; i++) {
        int item = items[i], hole = i;
        for (; hole > 0 && items[hole - 1] > item; hole--)
            items[hole] = items[hole - 1];
        items[hole] = item;
    }
}

static int by_score(const Record *a, const Record *b)
{
    return (a->score > b->score) - (a->score < b->score);
}

static void merge_sort(Record *items, Record *spare, size_t count,
                       int (*compare)(const Record *, const Record *))
{
    if (count < 2)
        return;
    size_t half = count / 2, left = 0, right = half, out = 0;
    merge_sort(items, spare, half, compare);
    merge_sort(items + half, spare, count - half, compare);
    while (left < half && right < count)
        spare[out++] = compare(&items[left], &items[right]) <= 0 ? items[left++] : items[right++];
    while (left < half)
        spare[out++] = items[left++];
    memcpy(items, spare, out * sizeof *items);
}

static void sift_down(int *items, int root, int count)
{
    int item = items[root];
    for (int child; (child = 2 * root + 1) < count; root = child) {
        if (child + 1 < count && items[child + 1] > items[child])
            child++;
        if (items[child] <= item)
            break;
        items[root] = items[child];
    }
    items[root] = item;
}

static void heapsort(int *items, int count)
{
    for (int root = count / 2; root-- > 0;)
        sift_down(items, root, count);
    while (--count > 0) {
        int largest = items[0];
        items[0] = items[count];
        items[count] = largest;
        sift_down(items, 0, count);
    }
}

static void radix_sort(Record *items, Record *spare, size_t count)
{
    for (int shift = 0; shift < 32; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(items[i].key >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++)
            spare[starts[items[i].key >> shift & 255]++] = items[i];
        memcpy(items, spare, count * sizeof *items);
    }
}

int main(void)
{
    static int first[COUNT], second[COUNT];
    static Record records[COUNT], spare[COUNT];
    uint64_t seed = 1, checksum = 0;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT; i++) {
            first[i] = second[i] = (int)next_random(&seed);
            records[i] = (Record){first[i], (float)(next_random(&seed) % 100000)};
        }
        quicksort(first, COUNT);
        heapsort(second, COUNT);
        radix_sort(records, spare, COUNT);
        merge_sort(records, spare, COUNT, by_score);
        for (int i = 0; i < COUNT; i++)
            checksum = checksum * 31 + first[i] + (second[i] ^ records[i].key);
    }
    printf("%llx\n", (unsigned long long)checksum);
    return 0;
}
