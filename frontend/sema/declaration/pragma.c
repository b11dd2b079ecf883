/* The pragmas that change declarations. */
#include "frontend/sema/declaration/pragma.h"

#include "frontend/sema/declaration/attribute.h"
#include "frontend/sema/expression/literal.h"
#include "frontend/sema/scope.h"

enum { MAX_PACK = 16 };

typedef struct PragmaReader {
    const Token *next, *end;
} PragmaReader;

static const Token *take(PragmaReader *reader, TokenKind kind)
{
    return reader->next < reader->end && reader->next->kind == kind ? reader->next++ : NULL;
}

static bool take_word(PragmaReader *reader, const char *word)
{
    bool matches = reader->next < reader->end && strcmp(token_spelling(*reader->next), word) == 0;
    reader->next += matches;
    return matches;
}

static void pop_pack(Sema *sema, const Name *label)
{
    while (sema->pushed_packs.count) {
        PushedPack pushed = vector_pop(&sema->pushed_packs);
        sema->pack = pushed.pack;
        if (!label || pushed.label == label)
            return;
    }
}

/* This and the next ones return false if the pragma is malformed. */
static bool obey_pack(Sema *sema, PragmaReader *reader)
{
    if (!take(reader, TOKEN_LEFT_PAREN))
        return false;
    bool pushes = take_word(reader, "push"), pops = !pushes && take_word(reader, "pop");
    take(reader, TOKEN_COMMA);
    const Token *label = pushes || pops ? take(reader, TOKEN_IDENTIFIER) : NULL;
    take(reader, TOKEN_COMMA);
    const Token *number = take(reader, TOKEN_NUMBER);
    const Expression *value = number ? check_number(sema, *number) : NULL;
    if (value && (value->kind != EXPRESSION_INTEGER || value->integer > MAX_PACK ||
                  (value->integer && !is_power_of_2(value->integer))))
        return false;
    bool is_closed = take(reader, TOKEN_RIGHT_PAREN);
    if (!is_closed && !pushes && !pops && !value)
        return false;
    if (pushes)
        vector_push(&sema->permanent, &sema->pushed_packs,
                    (PushedPack){sema->pack, label ? label->name : NULL});
    if (pops)
        pop_pack(sema, label ? label->name : NULL);
    else if (value || !pushes)
        sema->pack = value ? value->integer : 0;
    return is_closed;
}

static bool obey_visibility(Sema *sema, PragmaReader *reader)
{
    if (sema->visibilities.count && take_word(reader, "pop")) {
        sema->visibilities.count--;
        return true;
    }
    const Token *name = take_word(reader, "push") && take(reader, TOKEN_LEFT_PAREN)
                            ? take(reader, TOKEN_IDENTIFIER)
                            : NULL;
    if (!name || !visibility_named(name->name->text))
        return false;
    vector_push(&sema->permanent, &sema->visibilities, visibility_named(name->name->text));
    return take(reader, TOKEN_RIGHT_PAREN);
}

void apply_symbol_pragmas(const Meanings *meanings)
{
    Declaration *entity = meanings->linked;
    if (!entity || entity->storage != STORAGE_EXTERNAL)
        return;
    entity->attributes |= meanings->is_weak ? ATTRIBUTE_WEAK : 0;
    entity->assembly_name = entity->assembly_name ?: meanings->assembly_name;
}

/* `weak NAME` or `weak NAME = TARGET` */
static bool obey_weak(Sema *sema, PragmaReader *reader)
{
    const Token *name = take(reader, TOKEN_IDENTIFIER);
    if (!name)
        return false;
    if (take(reader, TOKEN_ASSIGN)) {
        const Token *target = take(reader, TOKEN_IDENTIFIER);
        if (!target)
            return false;
        vector_push(&sema->permanent, &sema->weak_aliases,
                    (WeakAlias){name->name, target->name, name->location});
    }
    Meanings *meanings = meanings_of(sema, name->name);
    meanings->is_weak = true;
    apply_symbol_pragmas(meanings);
    return true;
}

/* `redefine_extname NAME SYMBOL` */
static bool obey_renaming(Sema *sema, PragmaReader *reader)
{
    const Token *name = take(reader, TOKEN_IDENTIFIER), *symbol = take(reader, TOKEN_IDENTIFIER);
    if (!name || !symbol)
        return false;
    Meanings *meanings = meanings_of(sema, name->name);
    meanings->assembly_name = symbol->name;
    apply_symbol_pragmas(meanings);
    return true;
}

void obey_pragma(Sema *sema, const TokenList *tokens)
{
    PragmaReader reader = {tokens->items, tokens->items + tokens->count};
    bool is_valid = true;
    if (take_word(&reader, "minicc"))
        sema->is_in_prelude = take_word(&reader, "prelude_begin");
    else if (take_word(&reader, "pack"))
        is_valid = obey_pack(sema, &reader);
    else if (take_word(&reader, "weak"))
        is_valid = obey_weak(sema, &reader);
    else if (take_word(&reader, "redefine_extname"))
        is_valid = obey_renaming(sema, &reader);
    else if (take_word(&reader, "GCC") && take_word(&reader, "visibility"))
        is_valid = obey_visibility(sema, &reader);
    if (!is_valid)
        warning_at(sema->context, WARNING_PRAGMAS, tokens->items[0].location,
                   "this '#pragma %s' is malformed", token_spelling(tokens->items[0]));
}

static void define_weak_alias(Sema *sema, const WeakAlias *alias)
{
    Declaration *entity = meanings_of(sema, alias->name)->linked;
    const Declaration *target = meanings_of(sema, alias->target)->linked;
    if (!entity && target) {
        entity = new_declaration(sema, target->kind, STORAGE_EXTERNAL, alias->name, target->type,
                                 alias->location);
        register_declaration(sema, entity);
    }
    AttributeSet set = {ATTRIBUTE_WEAK, .has_arguments = true, .arguments.alias = alias->target};
    if (entity)
        apply_attributes(sema, entity, &set);
}

void define_weak_aliases(Sema *sema)
{
    for_each (alias, &sema->weak_aliases)
        define_weak_alias(sema, alias);
}
