/* The `depend` clause. A task keeps a table from each address that its children name to the last
 * child that wrote it and those that have read it since. Only the task's own thread uses the table.
 * Its entries are nodes, which outlive their tasks and list the siblings that wait for them. */
#include "runtime/wait.h"

#include <stdlib.h>

typedef struct NodeList {
    DependenceNode **nodes;
    uint32_t count, capacity;
} NodeList;

struct DependenceNode {
    Task *task;         /* null if the parent itself is waiting */
    Tally predecessors; /* as Task's `subtrees`: whoever brings `ended` to zero starts the task */
    _Atomic uint32_t references;
    Lock lock; /* for the rest */
    bool is_finished;
    NodeList successors;
};

typedef struct Location {
    const void *address;
    bool is_used;
    DependenceNode *writer;
    NodeList readers;
} Location;

struct DependenceTable {
    size_t count, capacity;
    Location locations[];
};

enum { FIRST_TABLE_CAPACITY = 16, FIRST_LIST_CAPACITY = 4 };

static void append(NodeList *list, DependenceNode *node)
{
    if (list->count == list->capacity) {
        list->capacity = MAX(2 * list->capacity, FIRST_LIST_CAPACITY);
        list->nodes = resize(list->nodes, list->capacity * sizeof *list->nodes);
    }
    list->nodes[list->count++] = node;
}

static DependenceNode *keep(DependenceNode *node)
{
    /* Relaxed: the caller holds a reference already. */
    atomic_fetch_add_explicit(&node->references, 1, memory_order_relaxed);
    return node;
}

static void drop(DependenceNode *node)
{
    /* Acquire and release: every use comes before the free. */
    if (node && atomic_fetch_sub_explicit(&node->references, 1, memory_order_acq_rel) == 1)
        free(node);
}

static void clear_location(Location *location)
{
    drop(location->writer);
    while (location->readers.count)
        drop(location->readers.nodes[--location->readers.count]);
}

/* The place of `address`, or the unused one where it belongs. */
static Location *probe(DependenceTable *table, const void *address)
{
    for (size_t index = hash_address((uintptr_t)address);; index++) {
        Location *location = &table->locations[index & (table->capacity - 1)];
        if (!location->is_used || location->address == address)
            return location;
    }
}

static DependenceTable *grow_table(DependenceTable *old)
{
    size_t capacity = old ? 2 * old->capacity : FIRST_TABLE_CAPACITY;
    DependenceTable *table = allocate_zeroed(sizeof *table + capacity * sizeof(Location));
    table->capacity = capacity;
    for (size_t i = 0; old && i < old->capacity; i++) {
        if (old->locations[i].is_used) {
            *probe(table, old->locations[i].address) = old->locations[i];
            table->count++;
        }
    }
    free(old);
    return table;
}

static Location *location_of(Task *parent, const void *address)
{
    if (!parent->dependences || 2 * parent->dependences->count >= parent->dependences->capacity)
        parent->dependences = grow_table(parent->dependences);
    Location *location = probe(parent->dependences, address);
    parent->dependences->count += !location->is_used;
    location->is_used = true;
    location->address = address;
    return location;
}

static void order_after(DependenceNode *node, DependenceNode *earlier)
{
    if (!earlier || earlier == node)
        return;
    acquire_lock(&earlier->lock);
    if (!earlier->is_finished) {
        append(&earlier->successors, node);
        node->predecessors.started++;
    }
    release_lock(&earlier->lock);
}

static void add_access(Task *parent, DependenceNode *node, const void *address, bool writes)
{
    Location *location = location_of(parent, address);
    order_after(node, location->writer);
    for (uint32_t i = 0; writes && i < location->readers.count; i++)
        order_after(node, location->readers.nodes[i]);
    if (!node->task)
        return; /* it ends before the next sibling begins */
    if (writes) {
        keep(node);
        clear_location(location);
        location->writer = node;
    } else {
        append(&location->readers, keep(node));
    }
}

/* The list is {total, writers, addresses...}, or {0, total, writers, mutually exclusive writers,
 * readers, addresses..., objects...}. Writers come first, and an object is {address, kind}. Running
 * mutually exclusive tasks in their order is one way to keep them apart. */
static void add_accesses(Task *parent, DependenceNode *node, void **list)
{
    enum { OBJECT_READS = 1 };
    const uintptr_t *counts = (const uintptr_t *)list;
    bool is_long = counts[0] == 0;
    size_t total = counts[is_long];
    if (!total)
        return;
    size_t writers = is_long ? counts[2] + counts[3] : counts[1];
    size_t addresses = is_long ? writers + counts[4] : total;
    void **items = list + (is_long ? 5 : 2);
    for (size_t i = 0; i < addresses; i++)
        add_access(parent, node, items[i], i < writers);
    for (size_t i = addresses; i < total; i++) {
        void **object = items[i];
        add_access(parent, node, object[0], (uintptr_t)object[1] != OBJECT_READS);
    }
}

bool add_dependences(Task *task, void **list)
{
    DependenceNode *node = task->node = resize(NULL, sizeof *node);
    *node = (DependenceNode){.task = task, .references = 1};
    add_accesses(task->parent, node, list);
    uint64_t started = node->predecessors.started;
    return atomic_fetch_sub(&node->predecessors.ended, started) == started;
}

void wait_for_dependences(Member *member, void **list)
{
    if (!member->task->dependences)
        return;
    DependenceNode node = {0};
    add_accesses(member->task, &node, list);
    wait_for(member, &node.predecessors.ended, node.predecessors.started, WAIT_RUNNING_DESCENDANTS);
}

void release_dependents(Member *member, Task *task)
{
    DependenceNode *node = task->node;
    acquire_lock(&node->lock);
    node->is_finished = true;
    release_lock(&node->lock);
    for (uint32_t i = 0; i < node->successors.count; i++) {
        DependenceNode *successor = node->successors.nodes[i];
        Task *waiting = successor->task;
        if (atomic_fetch_add(&successor->predecessors.ended, 1) == UINT64_MAX)
            queue_task(member, waiting);
    }
    free(node->successors.nodes);
    drop(node);
}

void forget_dependences(Task *task)
{
    DependenceTable *table = task->dependences;
    for (size_t i = 0; i < table->capacity; i++) {
        clear_location(&table->locations[i]);
        free(table->locations[i].readers.nodes);
    }
    free(table);
    task->dependences = NULL;
}
