/* Parses a generated JSON document into a tree, and walks the tree. */
#include "random.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
    enum { NOTHING, BOOLEAN, NUMBER, STRING, ARRAY, OBJECT } kind;
    double number;
    const char *key, *text;
    struct Node *child, *next;
} Node;

typedef struct {
    const char *next;
    Node *nodes;
    char *strings;
} Parser;

static char *generate(char *out, uint64_t *seed, int depth)
{
    uint32_t choice = depth < 3 ? 6 + depth % 2 : next_random(seed) % (depth < 7 ? 8 : 6);
    if (choice < 2)
        return out + sprintf(out, "%d.%02u", (int)(next_random(seed) % 20000) - 9999, choice * 25);
    if (choice < 4)
        return out + sprintf(out, "\"item\\t%x \\u00e9 of the list\"", next_random(seed));
    if (choice < 6)
        return out + sprintf(out, choice == 4 ? "true" : "null");
    *out++ = choice == 6 ? '[' : '{';
    for (uint32_t i = 0, count = 4 + next_random(seed) % 6; i < count; i++) {
        out += sprintf(out, "%s\n%*s", i ? "," : "", depth, "");
        if (choice == 7)
            out += sprintf(out, "\"field%u\": ", i);
        out = generate(out, seed, depth + 1);
    }
    *out++ = choice == 6 ? ']' : '}';
    return out;
}

static bool accept(Parser *parser, char wanted)
{
    while (*parser->next == ' ' || *parser->next == '\n' || *parser->next == '\t' ||
           *parser->next == '\r')
        parser->next++;
    if (*parser->next != wanted)
        return false;
    parser->next++;
    return true;
}

static void expect(Parser *parser, char wanted)
{
    if (!accept(parser, wanted)) {
        fprintf(stderr, "expected '%c'\n", wanted);
        exit(1);
    }
}

static unsigned parse_escape(Parser *parser)
{
    unsigned code = 0;
    switch (*parser->next++) {
    case 'n': return '\n';
    case 't': return '\t';
    case 'r': return '\r';
    case 'u':
        for (int i = 0; i < 4; i++, parser->next++)
            code = code * 16 +
                   (*parser->next <= '9' ? *parser->next - '0' : (*parser->next | 32) - 'a' + 10);
        return code;
    default: return (unsigned char)parser->next[-1];
    }
}

static const char *parse_string(Parser *parser)
{
    const char *start = parser->strings;
    for (unsigned code; (code = (unsigned char)*parser->next++) != '"';) {
        if (code == '\\' && (code = parse_escape(parser)) > 127) {
            *parser->strings++ = (char)(0xc0 | code >> 6);
            code = 0x80 | (code & 63);
        }
        *parser->strings++ = (char)code;
    }
    *parser->strings++ = '\0';
    return start;
}

static double parse_number(Parser *parser)
{
    bool is_negative = accept(parser, '-');
    double number = 0, scale = 1;
    while (*parser->next >= '0' && *parser->next <= '9')
        number = number * 10 + (*parser->next++ - '0');
    if (*parser->next == '.')
        for (parser->next++; *parser->next >= '0' && *parser->next <= '9'; scale *= 10)
            number = number * 10 + (*parser->next++ - '0');
    return (is_negative ? -number : number) / scale;
}

static Node *parse_value(Parser *parser)
{
    Node *node = parser->nodes++;
    memset(node, 0, sizeof *node);
    if (accept(parser, '"')) {
        node->kind = STRING;
        node->text = parse_string(parser);
    } else if (accept(parser, '[') || accept(parser, '{')) {
        node->kind = parser->next[-1] == '[' ? ARRAY : OBJECT;
        Node **link = &node->child;
        do {
            const char *key = NULL;
            if (node->kind == OBJECT) {
                expect(parser, '"');
                key = parse_string(parser);
                expect(parser, ':');
            }
            *link = parse_value(parser);
            (*link)->key = key;
            link = &(*link)->next;
        } while (accept(parser, ','));
        expect(parser, node->kind == ARRAY ? ']' : '}');
    } else if (*parser->next == 't' || *parser->next == 'n') {
        node->kind = *parser->next == 't' ? BOOLEAN : NOTHING;
        parser->next += 4;
    } else {
        node->kind = NUMBER;
        node->number = parse_number(parser);
    }
    return node;
}

static double total(const Node *node)
{
    double sum = node->kind == STRING ? node->text[5] : node->number;
    for (const Node *child = node->child; child; child = child->next)
        sum += total(child) + (child->key ? child->key[5] : 0);
    return sum;
}

int main(void)
{
    static char document[1 << 21], strings[1 << 21];
    static Node nodes[1 << 16];
    uint64_t seed = 7;
    size_t length = generate(document, &seed, 0) - document;
    double sum = 0;
    for (int round = 0; round < 1500; round++) {
        Parser parser = {document, nodes, strings};
        sum += total(parse_value(&parser));
    }
    printf("%zu bytes, %.2f\n", length, sum);
    return 0;
}
