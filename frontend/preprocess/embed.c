/* #embed and __has_embed (C23 6.10.4): a file's bytes as a list of integer constants. */
#include "frontend/preprocess/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { MAX_EMBEDDED_BYTES = 32 << 20 };

typedef enum Clause {
    CLAUSE_PREFIX,
    CLAUSE_SUFFIX,
    CLAUSE_IF_EMPTY,
    CLAUSE_LIMIT,
    CLAUSE_COUNT
} Clause;

/* The values of __STDC_EMBED_NOT_FOUND__ and its kin. */
typedef enum Availability { EMBED_NOT_FOUND, EMBED_FOUND, EMBED_EMPTY } Availability;

typedef struct Embed {
    Token name;
    TokenList clauses[CLAUSE_LIMIT];
    uint64_t limit;
    Token unknown; /* a parameter that we do not know, if it has a location */
} Embed;

static Clause clause_named(Token token)
{
    static const char *const names[CLAUSE_COUNT][2] = {{"prefix", "__prefix__"},
                                                       {"suffix", "__suffix__"},
                                                       {"if_empty", "__if_empty__"},
                                                       {"limit", "__limit__"}};
    Clause clause = 0;
    while (clause < CLAUSE_COUNT && !is_word(token, names[clause][0]) &&
           !is_word(token, names[clause][1]))
        clause++;
    return clause;
}

/* Reads up to the parenthesis that closes one already read. */
static bool read_balanced(Preprocessor *preprocessor, TokenList *list)
{
    for (uint32_t depth = 1;;) {
        Token token = next_expanded(preprocessor);
        depth += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        if (ends_line(token))
            error_at(preprocessor->context, token.location, "expected ')'");
        if (ends_line(token) || !depth)
            return !depth;
        append_token(preprocessor, list, token);
    }
}

/* Reads the parameter that begins with `token`. An unknown one comes a token at a time. */
static bool read_embed_parameter(Preprocessor *preprocessor, Embed *embed, Token token)
{
    Clause clause = clause_named(token);
    if (clause == CLAUSE_COUNT) {
        embed->unknown = embed->unknown.location ? embed->unknown : token;
        return token.kind != TOKEN_LEFT_PAREN || read_balanced(preprocessor, &(TokenList){0});
    }
    if (!expect_token(preprocessor, TOKEN_LEFT_PAREN, token))
        return false;
    if (clause != CLAUSE_LIMIT)
        return read_balanced(preprocessor, &embed->clauses[clause]);
    embed->limit = evaluate_directive_condition(preprocessor, TOKEN_RIGHT_PAREN);
    return true;
}

/* Reads the file's name and the parameters, up to a token of kind `end`. */
static bool read_embed(Preprocessor *preprocessor, Embed *embed, TokenKind end)
{
    *embed = (Embed){.name = read_header_name(preprocessor), .limit = UINT64_MAX};
    if (embed->name.kind != TOKEN_HEADER_NAME)
        return false;
    for (Token token; (token = next_expanded(preprocessor)).kind != end;) {
        if (ends_line(token))
            error_at(preprocessor->context, token.location, "expected ')'");
        if (ends_line(token) || !read_embed_parameter(preprocessor, embed, token))
            return false;
    }
    return true;
}

/* The first `limit` bytes of the file. */
static Buffer read_resource(Preprocessor *preprocessor, const Name *path, uint64_t limit,
                            Location location)
{
    int descriptor = open(path->text, O_RDONLY | O_CLOEXEC);
    Buffer contents = {0};
    char bytes[4096];
    ssize_t count = -1;
    while (descriptor >= 0 && contents.length <= MAX_EMBEDDED_BYTES &&
           (count = read(descriptor, bytes, MIN(sizeof bytes, limit - contents.length))) > 0)
        buffer_append(&contents, bytes, count);
    int error = count > 0 ? EFBIG : errno;
    if (descriptor >= 0)
        close(descriptor);
    if (!count)
        return contents;
    buffer_free(&contents);
    fatal_at(preprocessor->context, location, "cannot embed '%s': %s", path->text, strerror(error));
}

/* Appends those bytes as numbers, with commas between them. */
static void append_bytes(Preprocessor *preprocessor, TokenList *list, const Name *path,
                         uint64_t limit, Location location)
{
    Buffer contents = read_resource(preprocessor, path, limit, location);
    Token numbers[UINT8_MAX + 1] = {0}, comma = {.kind = TOKEN_COMMA, .location = location};
    vector_reserve(preprocessor->arena, list, list->count + 2 * contents.length);
    for (size_t i = 0; i < contents.length; i++) {
        uint8_t byte = contents.bytes[i];
        if (i)
            append_token(preprocessor, list, comma);
        if (!numbers[byte].name)
            numbers[byte] = number_token(preprocessor, byte, location);
        append_token(preprocessor, list, numbers[byte]);
    }
    buffer_free(&contents);
}

void embed_directive(Preprocessor *preprocessor, Token directive)
{
    Embed embed;
    if (!read_embed(preprocessor, &embed, TOKEN_NEWLINE))
        return;
    if (embed.unknown.location) {
        error_at(preprocessor->context, embed.unknown.location, "unknown parameter '%s' of #embed",
                 token_spelling(embed.unknown));
        return;
    }
    end_directive(preprocessor);
    FoundFile found = require_header(preprocessor, embed.name, false);
    if (!found.header)
        return;
    add_dependency(preprocessor, found.path, found.is_system);

    TokenList *list = acquire_list(preprocessor);
    append_span(preprocessor, list, span_of(&embed.clauses[CLAUSE_PREFIX]));
    append_bytes(preprocessor, list, found.path, embed.limit, directive.location);
    bool is_empty = list->count == embed.clauses[CLAUSE_PREFIX].count;
    if (is_empty)
        list->count = 0;
    append_span(preprocessor, list,
                span_of(&embed.clauses[is_empty ? CLAUSE_IF_EMPTY : CLAUSE_SUFFIX]));
    if (list->count)
        list->items[0].flags |= TOKEN_STARTS_LINE;
    push_tokens(preprocessor, list);
}

static Availability availability(Preprocessor *preprocessor, const Embed *embed)
{
    FoundFile found = find_header(preprocessor, embed->name, false);
    if (!found.header || embed->unknown.location)
        return EMBED_NOT_FOUND;
    Buffer first = read_resource(preprocessor, found.path, embed->limit != 0, embed->name.location);
    bool is_empty = !first.length;
    buffer_free(&first);
    return is_empty ? EMBED_EMPTY : EMBED_FOUND;
}

bool expand_has_embed(Preprocessor *preprocessor, Token *token)
{
    Embed embed;
    bool is_valid = expect_token(preprocessor, TOKEN_LEFT_PAREN, *token) &&
                    read_embed(preprocessor, &embed, TOKEN_RIGHT_PAREN);
    *token =
        number_token(preprocessor, is_valid ? availability(preprocessor, &embed) : EMBED_NOT_FOUND,
                     token->location);
    return true;
}
