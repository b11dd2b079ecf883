/* Reading tokens, and rescanning them for macros (C11 6.10.3.4). */
#include "frontend/preprocess/internal.h"

/* Tokens copied, plus bytes pasted or stringized, on behalf of one macro call in a file. */
enum { MAX_EXPANSION_WORK = 1 << 25 };

enum { MAX_CALL_NESTING = 2000 };

static const LocationMap unmoved = {.mask = UINT32_MAX};

void charge_expansion(Preprocessor *preprocessor, size_t amount, Location location)
{
    preprocessor->work += amount;
    if (preprocessor->work > MAX_EXPANSION_WORK)
        fatal_at(preprocessor->context, location, "macro expansion exceeds the limit of %d tokens",
                 MAX_EXPANSION_WORK);
}

void enter_call(Preprocessor *preprocessor, Location location)
{
    if (++preprocessor->nesting > MAX_CALL_NESTING)
        fatal_at(preprocessor->context, location, "macro calls are nested more than %d deep",
                 MAX_CALL_NESTING);
}

static void push_frame(Preprocessor *preprocessor, Frame frame)
{
    if (frame.macro)
        frame.macro->is_disabled = true;
    vector_push(preprocessor->arena, &preprocessor->frames, frame);
}

static void pop_frame(Preprocessor *preprocessor)
{
    const Frame *frame = &vector_pop(&preprocessor->frames);
    if (frame->macro)
        frame->macro->is_disabled = false;
    if (frame->storage)
        release_list(preprocessor, frame->storage);
}

void push_tokens(Preprocessor *preprocessor, TokenList *list)
{
    push_frame(preprocessor, (Frame){span_of(list), unmoved, .storage = list});
}

/* The frame that the next token comes from, or NULL for the file. A used-up frame stays until
 * now, so that its macro is still disabled while its last token is looked at. */
static inline Frame *active_frame(Preprocessor *preprocessor)
{
    while (preprocessor->frames.count) {
        Frame *frame = &vector_last(&preprocessor->frames);
        if (frame->tokens.next != frame->tokens.end || frame->is_barrier)
            return frame;
        pop_frame(preprocessor);
    }
    return NULL;
}

static inline Token read_frame(Preprocessor *preprocessor, Frame *frame)
{
    if (frame->tokens.next == frame->tokens.end)
        return (Token){.kind = TOKEN_END, .location = lexer_location(&preprocessor->lexer)};
    Token token = *frame->tokens.next++;
    token.location = map_location(frame->locations, token.location);
    if (token.kind == TOKEN_IDENTIFIER) {
        const Macro *macro = macro_named(preprocessor, token.name);
        if (macro && macro->is_disabled)
            token.flags |= TOKEN_IS_PAINTED;
    }
    return token;
}

Token next_unexpanded(Preprocessor *preprocessor)
{
    for (;;) {
        Frame *frame = active_frame(preprocessor);
        if (frame)
            return read_frame(preprocessor, frame);

        Token token = lex(&preprocessor->lexer);
        if (token.kind == TOKEN_HASH && token.flags & TOKEN_STARTS_LINE) {
            if (run_directive(preprocessor, token))
                continue;
        } else if (token.kind == TOKEN_END && !preprocessor->nesting) {
            if (advance_input(preprocessor))
                continue;
        } else if (token.kind == TOKEN_COMMENT && preprocessor->nesting) {
            preprocessor->lexer.flags = token.flags | TOKEN_AFTER_SPACE;
            continue;
        }
        return token;
    }
}

/* Looks no further than a directive or the end of the file. */
static bool next_is_left_paren(Preprocessor *preprocessor)
{
    const Frame *frame = active_frame(preprocessor);
    if (frame)
        return frame->tokens.next != frame->tokens.end &&
               frame->tokens.next->kind == TOKEN_LEFT_PAREN;
    const Lexer *lexer = &preprocessor->lexer;
    return *lexer->cursor == '(' || lex_ahead(lexer).kind == TOKEN_LEFT_PAREN;
}

static LocationMap record_expansion(Preprocessor *preprocessor, const Macro *macro, Location site)
{
    if (!macro->body_length)
        return unmoved;
    Location first = macro->body[0].location;
    Token last = macro->body[macro->body_length - 1];
    uint32_t length = last.location - first + (last.name ? last.name->length : strlen("%:%:"));
    Location start =
        source_add_expansion(&preprocessor->context->sources, macro->name, site, first, length);
    return start ? (LocationMap){UINT32_MAX, start - first} : (LocationMap){0, site};
}

/* Returns whether `*name` has been consumed. If not, it is the next token out. */
static bool expand_macro(Preprocessor *preprocessor, Macro *macro, Token *name)
{
    if (!preprocessor->frames.count && !preprocessor->nesting)
        preprocessor->work = 0;
    uint8_t spacing = name->flags & SPACING_FLAGS;
    if (macro->builtin) {
        enter_call(preprocessor, name->location);
        bool has_value = macro->builtin(preprocessor, name);
        preprocessor->nesting--;
        name->flags |= spacing;
        return !has_value;
    }
    if (macro->is_function && !next_is_left_paren(preprocessor))
        return false;
    if (macro->is_from_prelude)
        macro = choose_prelude_macro(preprocessor, macro);
    if (!macro)
        return false;

    charge_expansion(preprocessor, macro->body_length + 1, name->location);
    LocationMap locations = record_expansion(preprocessor, macro, name->location);
    Frame frame = {{macro->body, macro->body + macro->body_length}, locations, .macro = macro};
    if (!macro->is_plain) {
        TokenList *list = substitute_macro(preprocessor, macro, *name, locations);
        if (!list)
            return false;
        frame = (Frame){span_of(list), unmoved, .macro = macro, .storage = list};
    }
    push_frame(preprocessor, frame);
    preprocessor->pending_flags |= spacing;
    return true;
}

Token next_expanded(Preprocessor *preprocessor)
{
    for (;;) {
        Token token = next_unexpanded(preprocessor);
        if (token.kind == TOKEN_IDENTIFIER && !(token.flags & TOKEN_IS_PAINTED)) {
            Macro *macro = macro_named(preprocessor, token.name);
            if (macro) {
                Token name = token; /* a copy, so that other tokens stay in registers */
                if (expand_macro(preprocessor, macro, &name))
                    continue;
                token = name;
            }
        }
        token.flags |= preprocessor->pending_flags;
        preprocessor->pending_flags = 0;
        return token;
    }
}

void append_expanded(Preprocessor *preprocessor, TokenList *list, TokenSpan span)
{
    uint8_t pending_flags = preprocessor->pending_flags;
    preprocessor->pending_flags = 0;
    push_frame(preprocessor, (Frame){span, unmoved, .is_barrier = true});
    for (Token token; (token = next_expanded(preprocessor)).kind != TOKEN_END;)
        append_token(preprocessor, list, token);
    pop_frame(preprocessor);
    preprocessor->pending_flags = pending_flags;
}
