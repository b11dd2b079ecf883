/* The preprocessor's state, and what its files ask of each other.
 *
 * Tokens come from a stack of frames, one for each macro being expanded, and from the current
 * file's lexer once that stack is empty. A macro is disabled while its frame is on the stack. */
#pragma once

#include "frontend/lex/lexer.h"
#include "frontend/preprocess/preprocess.h"
#include "support/map.h"

#include <time.h>

typedef Vector(Token) TokenList;

typedef struct TokenSpan {
    const Token *next, *end;
} TokenSpan;

/* Replaces `*token`, the macro's name, by its value. Returns false if it has left none there. */
typedef bool BuiltinMacro(Preprocessor *preprocessor, Token *token);

typedef struct Macro {
    const Name *name;
    Location location;
    uint32_t body_length;
    const Token *body; /* # and ## have become flags of their operands */
    const Name **parameters;
    BuiltinMacro *builtin;
    uint16_t parameter_count;
    bool is_function, is_variadic;
    bool is_plain; /* the body has no parameter and no ##: it can be read in place */
    bool is_from_prelude;
    bool is_poison;
    bool is_disabled;
} Macro;

/* Maps a location in a macro's definition to one in an expansion of it. */
typedef struct LocationMap {
    uint32_t mask, shift;
} LocationMap;

static inline Location map_location(LocationMap locations, Location location)
{
    return (location & locations.mask) + locations.shift;
}

typedef struct Frame {
    TokenSpan tokens;
    LocationMap locations;
    Macro *macro;       /* or NULL */
    TokenList *storage; /* or NULL; released with the frame */
    bool is_barrier;    /* its end reads as TOKEN_END */
} Frame;

/* A file on disk, however it is named and however often it is included. */
typedef struct Header {
    SourceText *text;  /* NULL until it is first included */
    const Name *guard; /* while this macro is defined, the whole file is skipped */
    time_t modified;
    bool is_once;
} Header;

typedef struct Dependency {
    const Name *path;
    bool is_system;
} Dependency;

/* The outcome of a search for a header. */
typedef struct FoundFile {
    Header *header; /* NULL if there is none */
    const Name *path;
    uint32_t next_folder; /* where an #include_next in it continues */
    bool is_system;
} FoundFile;

/* A file that is being read. */
typedef struct Input {
    Lexer lexer; /* saved here while a file that it includes is read */
    SourceFile *file;
    Header *header; /* NULL for text of our own making */
    uint32_t next_folder;
    uint32_t outer_conditionals;
    Location first_token;
    bool is_system;
} Input;

typedef struct Conditional {
    Location location;
    const Name *guard; /* of an #ifndef that opens its file and has no #else */
    bool was_taken, has_else;
} Conditional;

/* The texts that make a translation unit, in order. */
typedef enum Stage {
    STAGE_PREDEFINED,
    STAGE_PRELUDE,
    STAGE_COMMAND_LINE,
    STAGE_FORCED_INCLUDES,
    STAGE_MAIN
} Stage;

typedef struct Printer Printer;

struct Preprocessor {
    Context *context;
    Arena *arena;
    const PreprocessOptions *options;
    FoundFile main_file;
    time_t start_time;
    bool is_printing; /* the output is text, not the parser's input */
    Printer *printer; /* of that text, if the definitions belong in it too (-dD) */

    Lexer lexer;
    Vector(Input) inputs;
    Stage stage;
    uint32_t forced_includes_done, inclusion_count;
    Vector(Conditional) conditionals;

    Vector(Macro *) macros; /* by the index of the name */
    Map saved_macros;       /* name -> the last that #pragma push_macro saved */
    Vector(Frame) frames;
    Vector(TokenList *) spare_lists;
    uint32_t nesting;      /* how many macro calls are reading or expanding their arguments */
    uint64_t work;         /* done for the outermost macro in progress */
    uint8_t pending_flags; /* the spacing of macro names, for the next token out */
    Token previous;        /* the last token that the parser got */
    uint32_t counter;      /* __COUNTER__ */

    bool has_wide_space; /* one has been reported */

    Map directives; /* name -> 1 + its row in the table */
    Location hash;  /* that began the current directive */
    const Name *defined, *va_args, *va_opt;

    StringList folders; /* the whole include path */
    Map headers_by_path, headers_by_identity;
    Map folder_states; /* path -> whether there is such a folder */
    Map searches;      /* header name and first folder -> FoundFile * */
    Vector(Dependency) dependencies;
    Map listed_paths;
};

enum { SPACING_FLAGS = TOKEN_STARTS_LINE | TOKEN_AFTER_SPACE };

static inline Macro *macro_named(const Preprocessor *preprocessor, const Name *name)
{
    return name->index < preprocessor->macros.count ? preprocessor->macros.items[name->index]
                                                    : NULL;
}

static inline Input *current_input(const Preprocessor *preprocessor)
{
    return &vector_last(&preprocessor->inputs);
}

static inline bool ends_line(Token token)
{
    return token.kind == TOKEN_NEWLINE || token.kind == TOKEN_END;
}

static inline bool is_word(Token token, const char *word)
{
    return token.kind == TOKEN_IDENTIFIER && !strcmp(token.name->text, word);
}

static inline TokenSpan span_of(const TokenList *list)
{
    return list->count ? (TokenSpan){list->items, list->items + list->count} : (TokenSpan){0};
}

/* tokens.c: lists of tokens, and tokens to and from text. */

TokenList *acquire_list(Preprocessor *preprocessor);
void release_list(Preprocessor *preprocessor, TokenList *list);

static inline void append_token(Preprocessor *preprocessor, TokenList *list, Token token)
{
    vector_push(preprocessor->arena, list, token);
}

void append_span(Preprocessor *preprocessor, TokenList *list, TokenSpan span);

/* Appends the tokens that `text` spells, all at `location`. */
void append_lexed(Preprocessor *preprocessor, TokenList *list, const char *text, Location location);

/* With one space wherever there was any. */
void spell_tokens(Buffer *out, TokenSpan span);
Token number_token(Preprocessor *preprocessor, int64_t value, Location location);
Token string_token(Preprocessor *preprocessor, const char *contents, Location location);

/* Quotes `contents`, and leaves UTF-8 as it is. */
void print_string_literal(Buffer *out, const char *contents);

/* The contents of a string literal, with its escapes decoded. */
const Name *string_contents(Preprocessor *preprocessor, Token string);

/* expand.c */

Token next_unexpanded(Preprocessor *preprocessor);
Token next_expanded(Preprocessor *preprocessor);

/* Makes `list` the next tokens to be read, and releases it after that. */
void push_tokens(Preprocessor *preprocessor, TokenList *list);

/* Appends the full expansion of `span`, as if nothing followed it. */
void append_expanded(Preprocessor *preprocessor, TokenList *list, TokenSpan span);

/* Counts `amount` of work against the limit for one macro call. */
void charge_expansion(Preprocessor *preprocessor, size_t amount, Location location);

/* Counts one more macro call in `nesting`, against the limit. */
void enter_call(Preprocessor *preprocessor, Location location);

/* substitute.c */

/* Reads the arguments, if `macro` takes any, and returns its body with them filled in. Returns
 * NULL after an error. */
TokenList *substitute_macro(Preprocessor *preprocessor, const Macro *macro, Token name,
                            LocationMap locations);

/* define.c */

void set_macro(Preprocessor *preprocessor, const Name *name, Macro *macro);
void define_directive(Preprocessor *preprocessor, Token directive);
void undef_directive(Preprocessor *preprocessor, Token directive);
void print_macro(Buffer *out, const Macro *macro);

/* builtin_macros.c and predefined.c */

void define_builtin_macros(Preprocessor *preprocessor);
void print_predefined_macros(Buffer *out, const PreprocessOptions *options);

/* directive.c */

void define_directives(Preprocessor *preprocessor);

/* Obeys the directive that `hash` begins. Returns false if its line is ordinary text. */
bool run_directive(Preprocessor *preprocessor, Token hash);

/* Drops the rest of the line. A directive that pushes tokens or a file must call this first. */
void end_directive(Preprocessor *preprocessor);

/* Reads the rest of the directive, unexpanded. */
TokenList *read_line(Preprocessor *preprocessor);

/* Like read_line, but warns if there is anything. */
void expect_end_of_line(Preprocessor *preprocessor, Token directive);

/* Reads an identifier, or reports an error and returns a token without a name. */
Token read_macro_name(Preprocessor *preprocessor, Token directive);

/* Reads an expanded token, and reports an error unless it is of `kind`. */
bool expect_token(Preprocessor *preprocessor, TokenKind kind, Token after);

/* conditional.c and condition.c */

void if_directive(Preprocessor *preprocessor, Token directive);
void else_directive(Preprocessor *preprocessor, Token directive);
void endif_directive(Preprocessor *preprocessor, Token directive);

/* Evaluates an expression as #if does, up to and including a token of kind `end`. */
int64_t evaluate_directive_condition(Preprocessor *preprocessor, TokenKind end);

/* input.c and include.c */

void open_main_file(Preprocessor *preprocessor, const char *path);

/* NULL, with errno set, if there is no such file. */
Header *header_at(Preprocessor *preprocessor, const Name *path);

/* Returns false if its guard or `#pragma once` keeps the file out. */
bool enter_file(Preprocessor *preprocessor, FoundFile found, Location included_at);

/* Leaves the current file for what follows it. Returns false after the main file. */
bool advance_input(Preprocessor *preprocessor);
void add_dependency(Preprocessor *preprocessor, const Name *path, bool is_system);

/* Returns a TOKEN_HEADER_NAME, or reports an error and returns a token of another kind. */
Token read_header_name(Preprocessor *preprocessor);
FoundFile find_header(Preprocessor *preprocessor, Token header_name, bool is_next);

/* Like find_header, but a missing file is a fatal error or, under -MG, a dependency. */
FoundFile require_header(Preprocessor *preprocessor, Token header_name, bool is_next);
void include_directive(Preprocessor *preprocessor, Token directive);
FoundFile find_forced_file(Preprocessor *preprocessor, const char *path);

/* embed.c */

void embed_directive(Preprocessor *preprocessor, Token directive);
bool expand_has_embed(Preprocessor *preprocessor, Token *token);

/* pragma.c */

void pragma_directive(Preprocessor *preprocessor, Token directive);
bool expand_pragma_operator(Preprocessor *preprocessor, Token *token);

/* Reports an error if `#pragma GCC poison` has forbidden the identifier. */
bool is_poisoned(Preprocessor *preprocessor, Token name);

/* print.c */

/* Puts the #define that `name` has now, or its #undef, into the output of -E -dD. */
void print_definition(Printer *printer, const Name *name, Location location);

/* prelude.c */

void declare_prelude_constant(Preprocessor *preprocessor, const Macro *macro);

/* What to expand for a macro of the prelude here, or NULL to leave its name alone. */
Macro *choose_prelude_macro(Preprocessor *preprocessor, Macro *macro);
