/* The spellings of tokens. */
#include "frontend/lex/token.h"

static const char *const spellings[TOKEN_KIND_COUNT] = {
    [TOKEN_PRAGMA] = "#pragma",
#define PUNCTUATOR(identifier, spelling) [TOKEN_##identifier] = spelling,
#include "frontend/lex/punctuators.def"
#undef PUNCTUATOR
};

static const char *const digraphs[TOKEN_KIND_COUNT] = {
    [TOKEN_LEFT_BRACKET] = "<:", [TOKEN_RIGHT_BRACKET] = ":>", [TOKEN_LEFT_BRACE] = "<%",
    [TOKEN_RIGHT_BRACE] = "%>",  [TOKEN_HASH] = "%:",          [TOKEN_HASH_HASH] = "%:%:",
};

const char *token_spelling(Token token)
{
    if (token.name)
        return token.name->text;
    const char *spelling = (token.flags & TOKEN_IS_DIGRAPH ? digraphs : spellings)[token.kind];
    return spelling ? spelling : "";
}

Location token_end(Token token)
{
    return token.location + strlen(token_spelling(token));
}
