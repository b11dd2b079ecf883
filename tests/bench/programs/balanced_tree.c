/* An AVL tree under a mix of insertions, look-ups and removals. */
#include "random.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Node {
    struct Node *children[2];
    int key, height;
} Node;

static int height(const Node *node)
{
    return node ? node->height : 0;
}

static Node *update(Node *node)
{
    int left = height(node->children[0]), right = height(node->children[1]);
    node->height = 1 + (left > right ? left : right);
    return node;
}

static Node *lift(Node *node, int side)
{
    Node *child = node->children[side];
    node->children[side] = child->children[!side];
    child->children[!side] = update(node);
    return update(child);
}

static Node *balance(Node *node)
{
    int lean = height(node->children[1]) - height(node->children[0]);
    if (abs(lean) < 2)
        return update(node);
    int side = lean > 0;
    Node *child = node->children[side];
    if (height(child->children[!side]) > height(child->children[side]))
        node->children[side] = lift(child, !side);
    return lift(node, side);
}

static Node *insert(Node *node, int key)
{
    if (!node) {
        node = malloc(sizeof *node);
        *node = (Node){.key = key, .height = 1};
    } else if (key != node->key) {
        node->children[key > node->key] = insert(node->children[key > node->key], key);
    }
    return balance(node);
}

static Node *erase(Node *node, int key)
{
    if (!node)
        return NULL;
    if (key == node->key) {
        Node *next = node->children[1];
        if (!next) {
            next = node->children[0];
            free(node);
            return next;
        }
        while (next->children[0])
            next = next->children[0];
        key = node->key = next->key;
    }
    node->children[key >= node->key] = erase(node->children[key >= node->key], key);
    return balance(node);
}

static int contains(const Node *node, int key)
{
    while (node && node->key != key)
        node = key < node->key ? node->children[0] : node->children[1];
    return node != NULL;
}

int main(void)
{
    Node *root = NULL;
    uint64_t seed = 2;
    long found = 0;
    for (int step = 0; step < 1000000; step++) {
        root = insert(root, (int)(next_random(&seed) % 20000));
        root = erase(root, (int)(next_random(&seed) % 20000));
        found += contains(root, (int)(next_random(&seed) % 20000));
    }
    printf("%ld found, height %d\n", found, height(root));
    return 0;
}
