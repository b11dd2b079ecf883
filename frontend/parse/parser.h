/* What the grammar, its scanner and its error recovery share. */
#pragma once

#include "frontend/parse/grammar.h"
#include "frontend/parse/parse.h"

/* Of Bison's stack. A level of nesting takes from one entry to about seven. */
enum { MAX_PARSER_DEPTH = 400000 };

enum { SYMBOL_COUNT = 512 };

/* A token and the grammar's symbol for it. */
typedef struct Scanned {
    Token token;
    int symbol;
} Scanned;

typedef struct OpenBracket {
    TokenKind kind;
    Location location;
    Location head; /* as in BracePair */
} OpenBracket;

typedef struct BracePair {
    Location opening, closing;
    Location head; /* the `(` of a `)` just before the opening brace, or NO_LOCATION */
} BracePair;

struct Parser {
    Sema *sema;
    Preprocessor *preprocessor; /* NULL when reading the array below */
    const Token *tokens, *tokens_end;
    Location end;

    Scanned current, previous;
    int symbol_before_previous;
    TokenList *directive; /* if `current` is one */
    Token peeked;
    bool has_peeked;
    bool repeats_current;
    bool wants_word; /* the next identifier is an ATTRIBUTE_WORD */

    /* For errors. */
    Location latest_parenthesis;  /* the partner of the latest `)` */
    Vector(OpenBracket) brackets; /* those still open, up to `previous` */
    Vector(BracePair) braces; /* within the latest at file scope, which is last once it is closed */
    int unclosed_braces, unclosed_parentheses; /* among the symbols that recovery discarded */
    const Expression *latest_cast;
    Location last_error;
    bool assumes_semicolon;
    bool is_in_stray_body; /* in what follows a function that has ended too early */
    bool last_body_had_error;
    bool restarts; /* the grammar has been stopped, to start again at file scope */

    /* The results of parsing an array of tokens. */
    Expression *expression;
    const CType *type;
};

/* ---- keywords.c ---- */

typedef enum KeywordDialect {
    ALWAYS,
    SINCE_C99_OR_GNU,
    SINCE_C99,
    SINCE_C23_OR_GNU,
    IN_GNU,
    IN_MINI_C, /* only before `for` */
    SINCE_C23, /* earlier, in GNU dialects, wherever the program cannot mean a name of its own */
    UNSUPPORTED,
} KeywordDialect;

typedef struct Keyword {
    const char *spelling;
    int symbol;
    uint16_t number; /* for Token.number */
    KeywordDialect dialect;
} Keyword;

extern const Keyword keywords[];

/* Sets Meanings.keyword for those of the dialect. */
void enter_keywords(Sema *sema);

/* ---- scanner.c ---- */

int grammar_lex(GRAMMAR_STYPE *value, SourceRange *range, Parser *parser);

/* Moves `current` on by one token, and returns its symbol. */
int scan(Parser *parser);
Token peek(Parser *parser);

/* What the lookahead `symbol` is, now that the scope has changed. */
int reclassify(Parser *parser, int symbol);

/* After the parenthesis that follows an attribute's name. */
void begin_attribute_arguments(Parser *parser, const Name *attribute);

/* `list` may be NULL. */
TokenList *append_token(Sema *sema, TokenList *list, Token token);

/* ---- recovery.c ---- */

typedef struct Expected {
    bool has[SYMBOL_COUNT];
} Expected;

typedef enum RecoveryLevel { AT_FILE_SCOPE, IN_BRACES } RecoveryLevel;

/* Where something that is missing after `previous` belongs. */
Location after_previous(const Parser *parser);

/* About `current`. */
void report_syntax_error(Parser *parser, const Expected *expected);

/* Skips the rest of a declaration or statement, from the next token on. */
void skip_construct(Parser *parser, RecoveryLevel level);

/* Skips to where the next declaration or statement probably starts. False if there is none. */
bool recover(Parser *parser, bool has_lookahead, RecoveryLevel level);

/* Begins a function definition, or reports why `lookahead` cannot continue one. */
bool begin_function_head(Parser *parser, Specifiers *specifiers, Declarator *declarator,
                         int lookahead);

/* The grammar takes `sizeof (T) x` for the size of a cast, which C does not allow. */
Expression *refuse_cast(Parser *parser, Expression *operand);

/* Bison calls this only when its stack is full. */
void grammar_error(const SourceRange *range, Parser *parser, Sema *sema, const char *message);

/* ---- braces.c ---- */

/* Keeps `brackets` and `braces` up to date, as the scanner passes a bracket. */
void track_bracket(Parser *parser, Token token);

/* The innermost open bracket of this kind, or NO_LOCATION. */
Location opening_bracket(const Parser *parser, TokenKind kind);

/* `place` names what is at `location`, where the lack has been noticed. */
void report_missing_brace(Parser *parser, Location location, const char *place);

/* Reports the definition of a function inside braces; `current` starts its body. True if the
 * braces were only left open, and the grammar must start again after that body. */
bool recover_from_inner_function(Parser *parser, const Declarator *declarator);

/* Whether the error at `current` is the result of a function that has ended too early. */
bool report_early_brace(Parser *parser);

/* Whether what follows the declarator of `function` is indented like its body. */
bool report_missing_opening(Parser *parser, const Declarator *function);

/* After either of those two. */
void skip_stray_body(Parser *parser);

/* ---- parse.c ---- */

void end_external_declaration(Parser *parser);
